<!-- What a moment holds: in brief on its card, and in full in the inspector. -->
<script lang="ts">
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import type { Lane } from '../../state/lane.svelte';
  import { authorOf, stepOf, type Moment } from '../../story/moments';
  import { fillsForm, hasContent, inProgress } from '../../story/narrate';
  import Clipped from './Clipped.svelte';
  import DraftBody from './DraftBody.svelte';
  import HostNotes from './HostNotes.svelte';
  import ReplyBody from './ReplyBody.svelte';
  import ToolBody from './ToolBody.svelte';

  let { moment, lane, brief = false }: { moment: Moment; lane: Lane; brief?: boolean } = $props();

  const { setup, outcome } = $derived(lane.run);
  const step = $derived(stepOf(moment));
  const problem = $derived.by(() => {
    if (moment.kind === 'end') return outcome.error;
    if (moment.kind === 'fallback') return null;
    // In a lane, the problem that ended the run is on the closing card alone.
    return brief && step?.error?.cause === outcome.error?.cause ? null : step?.error;
  });
</script>

<!-- The host's notes on a model call tell what happened before the reply, so they come first. -->
{#if step && authorOf(moment) !== 'host'}<HostNotes notes={step.notes} {brief} />{/if}

{#if moment.kind === 'ask'}
  <p class="verbatim">{setup.prompt}</p>
{:else if moment.kind === 'model' && inProgress(moment.step, lane.run)}
  <DraftBody
    draft={lane.draftOf(moment.step)}
    json={fillsForm(moment.step, moment.group) || moment.step.action.protocol === 'prompt'}
    {brief}
  />
{:else if moment.kind === 'model' && moment.step.reply && (hasContent(moment.step.reply) || !moment.step.error)}
  <Clipped clip={brief}>
    <ReplyBody reply={moment.step.reply} form={fillsForm(moment.step, moment.group)} {brief} />
  </Clipped>
{:else if moment.kind === 'tool'}
  <Clipped clip={brief}><ToolBody step={moment.step} onlyCall={moment.onlyCall} {brief} /></Clipped>
{:else if moment.kind === 'skip' || moment.kind === 'fallback'}
  {#each moment.step.notes as note, index (index)}<p
      class={{ small: brief && moment.kind === 'fallback' }}
    >
      {note}
    </p>{/each}
  {#if moment.kind === 'fallback' && moment.step.error && !brief}
    <p class="small muted">{moment.step.error.cause}</p>
  {/if}
{/if}

{#if problem}<ProblemNote {problem} />{/if}
