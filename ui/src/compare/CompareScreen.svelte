<script lang="ts">
  import type { Overview } from '../api/types';
  import AskIfAgent from '../definitions/AskIfAgent.svelte';
  import Preparations from '../models/local/Preparations.svelte';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import TalkMenu from '../stage/talk/TalkMenu.svelte';
  import type { App } from '../state/app.svelte';
  import { sharedProblem } from '../story/ending';
  import { laneTitles } from '../story/titles';
  import { setHidesAhead } from './ahead';
  import WayBack from '../trials/WayBack.svelte';
  import AskBar from './ask/AskBar.svelte';
  import Asked from './ask/Asked.svelte';
  import Provenance from './ask/Provenance.svelte';
  import TraceActions from './ask/TraceActions.svelte';
  import LaneBar from './choose/LaneBar.svelte';
  import ConversationBar from './converse/ConversationBar.svelte';
  import FactsForm from './facts/FactsForm.svelte';
  import FindBar from './find/FindBar.svelte';
  import { isFindKey, openFind } from './find/keys';
  import RunTools from './find/RunTools.svelte';
  import FamilyBar from './fork/FamilyBar.svelte';
  import { releaseFocusAfterClick, steerByKey } from './keys';
  import LanePreviews from './lane/LanePreviews.svelte';
  import LaneArea from './LaneArea.svelte';
  import { setTracer, Tracer } from './origin/tracer.svelte';
  import { Room } from './room.svelte';
  import PartialNote from './timeline/PartialNote.svelte';
  import Transport from './timeline/Transport.svelte';
  import ViewSwitch from './views/ViewSwitch.svelte';
  import WaitingList from './wait/WaitingList.svelte';

  let { app, overview }: { app: App; overview: Overview } = $props();

  const { viewer, cursor, isReadOnly } = $derived(app);
  const inLesson = $derived(app.lessons.current !== null);
  const asks = $derived(!isReadOnly && !viewer.isOfTrace && !inLesson);
  const titles = $derived(
    laneTitles(
      viewer.lanes.map(({ run }) => run.setup),
      overview.bots,
    ),
  );
  // svelte-ignore state_referenced_locally (there is only ever one app)
  const room = new Room(app);
  const canHear = $derived(!isReadOnly && !app.lessons.isPredicting);
  const hears = $derived(canHear && cursor.showsDefinitions);
  const chosen = $derived(viewer.lanes[cursor.lane]);
  const position = $derived(cursor.positionIn(cursor.lane));
  const moment = $derived(chosen?.moments[position]);
  const shared = $derived(sharedProblem(viewer.lanes.map(({ run }) => run)));
  const problem = $derived(viewer.problem ?? shared);

  setHidesAhead(() => app.hidesAhead);

  const tracer = setTracer(
    new Tracer(
      () => viewer,
      () => ({ lane: chosen, moment }),
    ),
  );

  function steer(event: KeyboardEvent) {
    if (event.key === 'Escape') tracer.clear();
    if (!chosen) return;
    if (!isFindKey(event)) return steerByKey(event, app);
    event.preventDefault();
    openFind(app);
  }

  // Playing stops when the screen is left, and the inspector goes back to its first tab.
  $effect(() => () => {
    app.cursor.pause();
    app.cursor.tab = 'readable';
  });
</script>

<svelte:window onkeydown={steer} onclick={releaseFocusAfterClick} />

<main aria-busy={app.viewer.isLoading} bind:clientWidth={room.width}>
  <WayBack {app} />
  {#if asks}
    <AskBar {app} />
    {#if !app.stage.isOn}<LaneBar {app} {overview} />{/if}
    {#if app.question.formOpen && app.question.fields.length > 0}<FactsForm {app} />{/if}
  {:else if inLesson && chosen?.run.setup.prompt}
    <Asked prompt={chosen.run.setup.prompt} />
  {/if}
  <div class="about">
    <Provenance {app} {overview} {asks} />
    {#if chosen && canHear}<AskIfAgent {cursor} />{/if}
    {#if chosen && !app.hidesAhead}<RunTools {app} lane={chosen} />{/if}
    {#if viewer.comparison && !isReadOnly && !inLesson && !app.stage.isOn}
      <TalkMenu {app} comparison={viewer.comparison} />
    {/if}
    {#if viewer.isOfTrace && !isReadOnly && !inLesson}<TraceActions {app} />{/if}
  </div>
  <FamilyBar {app} {overview} />
  <Preparations {viewer} {overview} />
  {#if problem && !app.outage}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}
  {#if !isReadOnly}<WaitingList {app} {overview} {titles} />{/if}

  {#if chosen && moment}
    {#if viewer.sought !== null}
      <FindBar
        lane={chosen}
        {position}
        sought={viewer.sought}
        onseek={(words) => (viewer.sought = words)}
        onchoose={(to) => cursor.goTo(to)}
      />
    {/if}
    <LaneArea
      {app}
      {overview}
      {room}
      {titles}
      {chosen}
      {moment}
      {hears}
      problemShownAbove={shared !== null}
    />
  {:else}
    <LanePreviews lanes={app.lineup.lanes} bots={overview.bots} scenario={app.question.scenario} />
  {/if}
  {#if !viewer.isOfTrace}<ConversationBar {app} {overview} />{/if}
</main>

{#if chosen}<Transport lanes={viewer.lanes} {titles} {cursor} narrow={room.isNarrow}>
    {#snippet note()}{#if viewer.isPartial}<PartialNote {app} />{/if}{/snippet}
    {#if !room.isNarrow}<ViewSwitch {cursor} setup={chosen.run.setup} />{/if}
  </Transport>{/if}

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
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
