<!-- What a moment holds: in brief on its card, and in full in the inspector. -->
<script lang="ts">
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { hasLines, inline } from '../../kit/text/json';
  import Images from '../../kit/values/Images.svelte';
  import LongText from '../../kit/values/LongText.svelte';
  import Value from '../../kit/values/Value.svelte';
  import type { Lane } from '../state/lane.svelte';
  import { isImportedStep } from '../story/imported';
  import { hasFailed, stepOf, usualAuthorOf, type Moment } from '../story/moments';
  import { inProgress } from '../story/narration';
  import { fillsForm, hasContent, plansIn, usesFlag } from '../story/replies';
  import { hasYourInput } from '../story/sources';
  import { isForm } from '../story/words/user';
  import ApprovalBody from './ApprovalBody.svelte';
  import Clipped from './Clipped.svelte';
  import DraftBody from './DraftBody.svelte';
  import HostBody from './HostBody.svelte';
  import HostNotes from './HostNotes.svelte';
  import Original from './Original.svelte';
  import References from './References.svelte';
  import ReplyBody from './ReplyBody.svelte';
  import ToolBody from './ToolBody.svelte';

  const LONGEST_ERROR = 300;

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
    if (!hasFailed(moment)) return null;
    // On a card, the denial above has said it all.
    if (brief && moment.kind === 'tool' && moment.decision?.decision === 'deny') return null;
    // In a lane, the problem that ended the run is on the closing card alone.
    return brief && step?.error?.cause === outcome.error?.cause ? null : step?.error;
  });
  // In a trace, an error is often all that a command printed.
  const isOutput = (cause: string) => hasLines(cause) || cause.length > LONGEST_ERROR;
</script>

<!-- The host's notes on a model call tell what happened before the reply, so they come first. -->
{#if step && usualAuthorOf(moment) !== 'host' && moment.kind !== 'tool'}<HostNotes
    notes={step.notes}
    {brief}
  />{/if}

{#if moment.kind === 'prompt' && isForm(setup)}
  <Value value={setup.facts} {brief} />
{:else if moment.kind === 'prompt'}
  {#if setup.prompt}<LongText text={setup.prompt} />{:else}<p class="muted">No prompt.</p>{/if}
{:else if moment.kind === 'user'}
  {const { text, images } = $derived(moment.step.action)}
  <Clipped clip={brief}><LongText {text} {brief} /></Clipped>
  <Images urls={images} {brief} />
{:else if moment.kind === 'model' && inProgress(moment.step, lane.run) && !moment.step.paused}
  <DraftBody
    draft={lane.draftOf(moment.step)}
    json={fillsForm(moment.step) || moment.step.action.protocol === 'prompt'}
    {brief}
  />
{:else if moment.kind === 'model' && moment.step.reply && (hasContent(moment.step.reply) || !moment.step.error)}
  <Clipped clip={brief}>
    <ReplyBody
      reply={moment.step.reply}
      form={fillsForm(moment.step) || usesFlag(setup)}
      plans={plansIn(moment)}
      {brief}
    />
  </Clipped>
{:else if moment.kind === 'model' && moment.step.paused && !brief}
  <p class="muted">There is no reply yet.</p>
{:else if moment.kind === 'tool'}
  <Clipped clip={brief}><ToolBody step={moment.step} onlyCall={moment.onlyCall} {brief} /></Clipped>
  <HostNotes notes={moment.step.notes} {brief} />
  <References {moment} {onfollow} />
{:else if moment.kind === 'code' && (!brief || hasYourInput(moment.step))}
  <!-- In a lane, the model’s own code is on the card above. -->
  <Clipped clip={brief}><LongText text={moment.step.action.source} code /></Clipped>
{:else if moment.kind === 'output'}
  {const printed = $derived(inline(moment.step.result ?? '').trimEnd())}
  {#if printed}
    <Clipped clip={brief}><LongText text={printed} code /></Clipped>
  {:else if !problem}
    <p class="muted">Nothing was printed.</p>
  {/if}
{:else if moment.kind === 'approve'}
  <Clipped clip={brief}><ApprovalBody {moment} {brief} /></Clipped>
{:else if moment.kind === 'ask'}
  <Clipped clip={brief}>
    <p class="small muted verbatim">{moment.step.action.question}</p>
    {#if moment.step.result !== null}<LongText text={inline(moment.step.result)} />{/if}
  </Clipped>
{:else if usualAuthorOf(moment) === 'host'}
  <Clipped clip={brief}><HostBody {moment} {brief} /></Clipped>
{/if}

{#if problem && step && isImportedStep(step) && isOutput(problem.cause)}
  <Value value={problem.cause} {brief} />
{:else if problem}
  <ProblemNote {problem} />
{/if}
{#if step && !brief}<Original {step} kind={moment.kind} />{/if}
