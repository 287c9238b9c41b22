<!-- What a moment holds: in brief on its card, and in full in the inspector. -->
<script lang="ts">
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import type { Lane } from '../../state/lane.svelte';
  import { authorOf, stepOf, type Moment } from '../../story/moments';
  import { inProgress } from '../../story/narrate';
  import { fillsForm, hasContent } from '../../story/replies';
  import { inline } from '../../text/json';
  import LongText from '../../values/LongText.svelte';
  import Value from '../../values/Value.svelte';
  import Clipped from './Clipped.svelte';
  import DraftBody from './DraftBody.svelte';
  import HostNotes from './HostNotes.svelte';
  import References from './References.svelte';
  import ReplyBody from './ReplyBody.svelte';
  import ToolBody from './ToolBody.svelte';

  interface Props {
    moment: Moment;
    lane: Lane;
    brief?: boolean;
    /** Moves the cursor to where a link leads. */
    onfollow: (position: number) => void;
  }

  let { moment, lane, brief = false, onfollow }: Props = $props();

  const { setup, outcome } = $derived(lane.run);
  const step = $derived(stepOf(moment));
  const problem = $derived.by(() => {
    if (moment.kind === 'end') return outcome.error;
    if (moment.kind === 'fallback' || moment.kind === 'code') return null;
    // In a lane, the problem that ended the run is on the closing card alone.
    return brief && step?.error?.cause === outcome.error?.cause ? null : step?.error;
  });
</script>

<!-- The host's notes on a model call tell what happened before the reply, so they come first. -->
{#if step && authorOf(moment) !== 'host'}<HostNotes notes={step.notes} {brief} />{/if}

{#if moment.kind === 'prompt' && setup.bot === 'program'}
  <Value value={setup.facts} {brief} />
{:else if moment.kind === 'prompt'}
  <p class="verbatim">{setup.prompt}</p>
{:else if moment.kind === 'model' && inProgress(moment.step, lane.run)}
  <DraftBody
    draft={lane.draftOf(moment.step)}
    json={fillsForm(moment.step, moment.group, setup) || moment.step.action.protocol === 'prompt'}
    {brief}
  />
{:else if moment.kind === 'model' && moment.step.reply && (hasContent(moment.step.reply) || !moment.step.error)}
  <Clipped clip={brief}>
    <ReplyBody
      reply={moment.step.reply}
      form={fillsForm(moment.step, moment.group, setup) || setup.switches.stop_rule === 'done-flag'}
      {brief}
    />
  </Clipped>
{:else if moment.kind === 'tool'}
  <Clipped clip={brief}><ToolBody step={moment.step} onlyCall={moment.onlyCall} {brief} /></Clipped>
  <References reference={moment.step.reference} links={moment.links} {onfollow} />
{:else if moment.kind === 'code' && !brief}
  <!-- In a lane, the code is on the card above. -->
  <LongText text={moment.step.action.source} code />
{:else if moment.kind === 'output'}
  {const printed = $derived(inline(moment.step.result ?? '').trimEnd())}
  {#if printed}
    <Clipped clip={brief}><LongText text={printed} code /></Clipped>
  {:else if !problem}
    <p class="muted">Nothing was printed.</p>
  {/if}
{:else if moment.kind === 'host'}
  <Clipped clip={brief}><LongText text={moment.step.action.text} /></Clipped>
{:else if moment.kind === 'ask'}
  <Clipped clip={brief}>
    <p class="small muted verbatim">{moment.step.action.question}</p>
    {#if moment.step.result !== null}<LongText text={inline(moment.step.result)} />{/if}
  </Clipped>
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
