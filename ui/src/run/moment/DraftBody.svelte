<!-- A model call that is still going on. -->
<script lang="ts">
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import { number } from '../../kit/text/format';
  import type { Draft } from '../state/lane.svelte';

  const BRIEF_LENGTH = 280;

  let { draft, json, brief }: { draft: Draft | null; json: boolean; brief: boolean } = $props();

  const activity = $derived(draft?.activity);
  const doing = $derived.by(() => {
    if (activity?.doing === 'queued') return 'Waiting for its turn at the model';
    if (activity?.doing === 'writing') return 'Writing';
    if (activity?.doing !== 'reading') return 'Waiting for the first token';
    return `Reading: ${number(activity.done)} of ${number(activity.total)} tokens`;
  });

  function latest(text: string): string {
    return brief && text.length > BRIEF_LENGTH ? `…${text.slice(-BRIEF_LENGTH)}` : text;
  }
</script>

{#if draft?.reasoning}<p class="small muted verbatim">{latest(draft.reasoning)}</p>{/if}
{#if draft?.text}
  <svelte:element this={json ? 'pre' : 'p'} class="verbatim">
    {latest(draft.text)}<span class="caret"></span>
  </svelte:element>
{:else}
  <p class="small muted">{doing}</p>
  {#if activity?.doing !== 'queued'}
    <ProgressBar
      label={doing}
      share={activity?.doing === 'reading' ? activity.done / activity.total : undefined}
    />
  {/if}
{/if}

<style>
  .caret {
    border-left: 0.45em solid var(--model);
    margin-left: 0.1em;
  }
</style>
