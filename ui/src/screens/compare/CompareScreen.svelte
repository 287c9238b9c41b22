<script lang="ts">
  import type { Snippet } from 'svelte';
  import TalkMenu from '../../features/talk/TalkMenu.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { releaseFocusAfterClick, steerByKey } from '../../kit/parts/shortcuts';
  import { getHost, getOverview, getProblems, getTeaching } from '../../kit/state/context';
  import { setMarker } from '../../kit/values/Marked.svelte';
  import FamilyBar from '../../run/debugging/fork/FamilyBar.svelte';
  import WaitingList from '../../run/debugging/wait/WaitingList.svelte';
  import FindBar from '../../run/find/FindBar.svelte';
  import { isFindKey, openFind } from '../../run/find/keys';
  import RunTools from '../../run/find/RunTools.svelte';
  import LanePreviews from '../../run/lane/LanePreviews.svelte';
  import Preparations from '../../run/models/Preparations.svelte';
  import Numbers from '../../run/origin/Numbers.svelte';
  import { setTracer, Tracer } from '../../run/origin/tracer.svelte';
  import { setHidesAhead } from '../../run/state/ahead';
  import { getCursor, getQuestion, getViewer } from '../../run/state/context';
  import { runTitles } from '../../run/story/titles';
  import PartialNote from '../../run/timeline/PartialNote.svelte';
  import Transport from '../../run/timeline/Transport.svelte';
  import ViewSwitch from '../../run/views/ViewSwitch.svelte';
  import AskBar from './ask/AskBar.svelte';
  import Asked from './ask/Asked.svelte';
  import FactsForm from './ask/FactsForm.svelte';
  import Provenance from './ask/Provenance.svelte';
  import TraceActions from './ask/TraceActions.svelte';
  import LaneBar from './choose/LaneBar.svelte';
  import ConversationBar from './converse/ConversationBar.svelte';
  import AskIfAgent from './definitions/AskIfAgent.svelte';
  import { getCompareShortcuts } from './keys';
  import LaneArea from './LaneArea.svelte';
  import { Room } from './room.svelte';
  import { Session } from './session/session.svelte';
  import SessionView from './session/SessionView.svelte';
  import StepsBar from './session/StepsBar.svelte';

  /** The window fills these with pieces of other screens. */
  let { wayBack, besideScenario }: { wayBack?: Snippet; besideScenario?: Snippet } = $props();

  const cursor = getCursor();
  const problems = getProblems();
  const question = getQuestion();
  const teaching = getTeaching();
  const viewer = getViewer();
  const { isReadOnly } = getHost();
  const { inLesson } = $derived(teaching);
  const overview = $derived(getOverview());
  const asks = $derived(!isReadOnly && !viewer.isOfTrace && !inLesson);
  const runs = $derived(viewer.lanes.map(({ run }) => run));
  const titles = $derived(runTitles(runs, overview.bots));
  const room = new Room();
  const session = new Session();
  const shortcuts = getCompareShortcuts();
  const canHear = $derived(!isReadOnly && !teaching.isPredicting);
  const hears = $derived(canHear && cursor.showsDefinitions);
  const chosen = $derived(viewer.lanes[cursor.lane]);
  const position = $derived(cursor.positionIn(cursor.lane));
  const moment = $derived(chosen?.moments[position]);
  const problem = $derived(viewer.problem ?? viewer.sharedProblem);

  setHidesAhead(() => teaching.hidesAhead);

  setMarker(Numbers);
  const tracer = setTracer(new Tracer(() => ({ lane: chosen, moment })));

  function steer(event: KeyboardEvent) {
    if (event.key === 'Escape') tracer.clear();
    if (!chosen) return;
    if (!isFindKey(event)) return steerByKey(event, shortcuts);
    event.preventDefault();
    openFind(viewer);
  }

  // Playing stops when the screen is left, and the inspector goes back to its first tab.
  $effect(() => () => {
    cursor.pause();
    cursor.tab = 'readable';
  });
</script>

<svelte:window onkeydown={steer} onclick={releaseFocusAfterClick} />

{#snippet notices()}
  <FamilyBar />
  <Preparations />
  {#if problem && !problems.outage}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}
  {#if !isReadOnly}<WaitingList {titles} />{/if}
{/snippet}

{#snippet steps()}
  {#if session.hasResults}
    <StepsBar {session} />
  {:else if asks}
    <AskBar {besideScenario} />
    {#if !teaching.isPresenting}<LaneBar />{/if}
    {#if question.formOpen && question.fields.length > 0}<FactsForm />{/if}
  {:else if inLesson && chosen?.run.setup.prompt}
    <Asked prompt={chosen.run.setup.prompt} />
  {/if}
  <div class="about">
    <Provenance {asks} inSession={session.hasResults} />
    {#if chosen && canHear}<AskIfAgent />{/if}
    {#if chosen && !teaching.hidesAhead}<RunTools lane={chosen} />{/if}
    {#if viewer.comparison && !isReadOnly && !inLesson && !teaching.isPresenting}
      <TalkMenu comparison={viewer.comparison} />
    {/if}
    {#if viewer.isOfTrace && !isReadOnly && !inLesson}<TraceActions />{/if}
  </div>
  {@render notices()}

  {#if chosen && moment}
    {#if viewer.sought !== null}<FindBar lane={chosen} />{/if}
    <LaneArea {room} {titles} {chosen} {moment} {hears} />
  {:else}
    <LanePreviews hint="Press Run, and its steps appear here." />
  {/if}
  {#if !viewer.isOfTrace}<ConversationBar />{/if}
{/snippet}

<main class="downward" aria-busy={viewer.isLoading} bind:clientWidth={room.width}>
  {@render wayBack?.()}
  {#if session.showsResults}
    <SessionView {session} {titles} {asks} {besideScenario} {notices} />
  {:else}
    {@render steps()}
  {/if}
</main>

{#if chosen}<Transport {titles} narrow={room.isNarrow}>
    {#snippet note()}{#if viewer.isPartial}<PartialNote />{/if}{/snippet}
    {#if !room.isNarrow && !session.showsResults}<ViewSwitch setup={chosen.run.setup} />{/if}
  </Transport>{/if}

<style>
  main {
    flex: 1;
    gap: 0.45rem;
    padding: var(--gap) 1rem;
  }

  .about {
    align-items: start;
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
  }
</style>
