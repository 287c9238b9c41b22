<script lang="ts">
  import type { Overview } from '../../api/types';
  import type { App } from '../../app/frame/app.svelte';
  import TalkMenu from '../../features/talk/TalkMenu.svelte';
  import WayBack from '../../features/trials/results/WayBack.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import FamilyBar from '../../run/debugging/fork/FamilyBar.svelte';
  import WaitingList from '../../run/debugging/wait/WaitingList.svelte';
  import FindBar from '../../run/find/FindBar.svelte';
  import { isFindKey, openFind } from '../../run/find/keys';
  import RunTools from '../../run/find/RunTools.svelte';
  import LanePreviews from '../../run/lane/LanePreviews.svelte';
  import Preparations from '../../run/models/Preparations.svelte';
  import { setTracer, Tracer } from '../../run/origin/tracer.svelte';
  import { setHidesAhead } from '../../run/state/ahead';
  import { sharedProblem } from '../../run/story/ending';
  import { laneTitles } from '../../run/story/titles';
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
  import { releaseFocusAfterClick, steerByKey } from './keys';
  import LaneArea from './LaneArea.svelte';
  import { Room } from './room.svelte';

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
