<!-- What the user's edit took the place of. -->
<script lang="ts">
  import type { Step } from '../../api/types';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import CallText from '../../kit/values/CallText.svelte';
  import LongText from '../../kit/values/LongText.svelte';
  import Value from '../../kit/values/Value.svelte';
  import type { Moment } from '../story/moments';
  import ReplyBody from './ReplyBody.svelte';

  let { step, kind }: { step: Step; kind: Moment['kind'] } = $props();

  // Code is two moments, and each shows its own half.
  const action = $derived(kind === 'tool' || kind === 'code' ? step.original_action : null);
  const output = $derived(kind === 'code' ? null : step.original_output);
</script>

{#if action || output}
  <details>
    <summary class="small muted">Before your edit</summary>
    {#if action?.kind === 'tool'}
      <p><CallText name={step.name} given={action.arguments} /></p>
    {:else if action?.kind === 'code'}
      <LongText text={action.source} code />
    {/if}
    {#if output?.reply}
      <ReplyBody reply={output.reply} form={false} plans={false} brief={false} />
    {:else if output && output.result !== null}
      <Value value={output.result} />
    {/if}
    {#if output?.error}<ProblemNote problem={output.error} />{/if}
  </details>
{/if}
