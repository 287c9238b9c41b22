<script lang="ts">
  import type { Reply } from '../../api/types';
  import { parseJson } from '../../text/json';
  import CallText from '../../values/CallText.svelte';
  import Markdown from '../../values/Markdown.svelte';
  import Value from '../../values/Value.svelte';
  import SealedNote from './SealedNote.svelte';

  /** More than a card can show. */
  const BRIEF_LENGTH = 1500;

  let { reply, form, brief }: { reply: Reply; form: boolean; brief: boolean } = $props();

  const filledIn = $derived(form ? parseJson(reply.text) : undefined);
  const text = $derived(brief ? reply.text.slice(0, BRIEF_LENGTH) : reply.text);
</script>

{#if reply.reasoning && !brief}
  <p class="muted verbatim"><b>Thinks:</b> {reply.reasoning}</p>
{/if}
{#if filledIn !== undefined}
  <Value value={filledIn} {brief} />
{:else if text.trim()}
  <Markdown {text} />
{:else if reply.tool_calls.length === 0}
  {#if reply.raw}<pre>{reply.raw}</pre>{:else}<p class="muted">No text came back.</p>{/if}
{/if}
{#each reply.tool_calls as call, index (index)}
  <CallText name={call.name} given={call.arguments} {brief} />
{/each}
{#if !brief}<SealedNote sealed={reply.sealed} />{/if}

<style>
  b {
    font-weight: 600;
  }
</style>
