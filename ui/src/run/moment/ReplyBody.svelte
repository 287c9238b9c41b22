<script lang="ts">
  import type { Reply } from '../../api/types';
  import { parseJson } from '../../kit/text/json';
  import CallText from '../../kit/values/CallText.svelte';
  import LongText from '../../kit/values/LongText.svelte';
  import Markdown from '../../kit/values/Markdown.svelte';
  import Value from '../../kit/values/Value.svelte';
  import { proposalIn } from '../plan/proposal';
  import ProposalBody from '../plan/ProposalBody.svelte';
  import Reasoning from './Reasoning.svelte';
  import SealedNote from './SealedNote.svelte';

  interface Props {
    reply: Reply;
    form: boolean;
    /** Whether the form is a plan or a review. */
    plans: boolean;
    brief: boolean;
  }

  let { reply, form, plans, brief }: Props = $props();

  const proposal = $derived(plans ? proposalIn(reply.text) : null);
  const filledIn = $derived(form ? parseJson(reply.text) : undefined);
</script>

{#if reply.reasoning && !brief}
  <Reasoning text={reply.reasoning} label="Thinks:" />
{/if}
{#if proposal}
  <ProposalBody {proposal} />
  {#if !brief}
    <details>
      <summary class="small muted">As the model wrote it</summary>
      <LongText text={filledIn ? JSON.stringify(filledIn, null, 2) : reply.text} code />
    </details>
  {/if}
{:else if filledIn !== undefined}
  <Value value={filledIn} {brief} />
{:else if reply.text.trim()}
  <Markdown text={reply.text} {brief} />
{:else if reply.tool_calls.length === 0}
  {#if reply.raw}<pre>{reply.raw}</pre>{:else}<p class="muted">No text came back.</p>{/if}
{/if}
{#each reply.tool_calls as call, index (index)}
  <CallText name={call.name} given={call.arguments} {brief} />
{/each}
{#if !brief}<SealedNote sealed={reply.sealed} />{/if}
