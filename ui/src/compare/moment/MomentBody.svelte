<!-- What a moment holds: in brief on its card, and in full in the inspector. -->
<script lang="ts">
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import type { Lane } from '../../state/lane.svelte';
  import { stepOf, type Moment } from '../../story/moments';
  import { fillsForm, inProgress } from '../../story/narrate';
  import Clipped from './Clipped.svelte';
  import DraftBody from './DraftBody.svelte';
  import ReplyBody from './ReplyBody.svelte';
  import ToolBody from './ToolBody.svelte';

  let { moment, lane, brief = false }: { moment: Moment; lane: Lane; brief?: boolean } = $props();

  const { setup, outcome } = $derived(lane.run);
  const step = $derived(stepOf(moment));
  const problem = $derived.by(() => {
    if (moment.kind === 'end') return outcome.error;
    // In a lane, the problem that ended the run is on the closing card alone.
    return brief && step?.error?.cause === outcome.error?.cause ? null : step?.error;
  });
</script>

{#if moment.kind === 'ask'}
  <p class="verbatim">{setup.prompt}</p>
{:else if moment.kind === 'model' && inProgress(moment.step, lane.run)}
  <DraftBody
    draft={lane.draftOf(moment.step)}
    json={fillsForm(moment.step) || moment.step.action.protocol === 'prompt'}
    {brief}
  />
{:else if moment.kind === 'model' && moment.step.reply}
  <Clipped clip={brief}>
    <ReplyBody reply={moment.step.reply} form={fillsForm(moment.step)} {brief} />
  </Clipped>
{:else if moment.kind === 'tool'}
  <Clipped clip={brief}><ToolBody step={moment.step} onlyCall={moment.onlyCall} {brief} /></Clipped>
{/if}

{#each step?.notes.slice(brief ? -1 : 0) ?? [] as note, index (index)}
  <p class={{ small: moment.kind !== 'skip' }}>{note}</p>
{/each}
{#if problem}<ProblemNote {problem} />{/if}
