<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import type { Overview } from '../api/types';
  import AskIfAgent from '../definitions/AskIfAgent.svelte';
  import HearingPanel from '../definitions/HearingPanel.svelte';
  import Preparations from '../models/local/Preparations.svelte';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import TalkMenu from '../stage/talk/TalkMenu.svelte';
  import type { App } from '../state/app.svelte';
  import { modelNames } from '../story/differences';
  import { sharedProblem } from '../story/ending';
  import { laneTitles } from '../story/titles';
  import { isFree } from '../text/money';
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
  import StepActions from './fork/StepActions.svelte';
  import Inspector from './inspector/Inspector.svelte';
  import { releaseFocusAfterClick, steerByKey } from './keys';
  import FoldedLane from './lane/FoldedLane.svelte';
  import LanePreviews from './lane/LanePreviews.svelte';
  import LaneView from './lane/LaneView.svelte';
  import StepNote from './notes/StepNote.svelte';
  import { setTracer, Tracer } from './origin/tracer.svelte';
  import SequenceView from './sequence/SequenceView.svelte';
  import SourceView from './source/SourceView.svelte';
  import Transport from './timeline/Transport.svelte';
  import { viewIn } from './views/views';
  import ViewSwitch from './views/ViewSwitch.svelte';
  import WaitingList from './wait/WaitingList.svelte';
  import WaterfallView from './waterfall/WaterfallView.svelte';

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
  const titleAt = (lane: number) => titles[lane] ?? '';
  let width = $state(Infinity);
  const wideWindow = new MediaQuery('min-width: 1280px');
  const narrowWindow = new MediaQuery('width < 900px');
  // A lesson's panel takes some of the window, and a presenter's large type as much again.
  const roomForFour = $derived(!app.stage.isOn && (inLesson ? width >= 1280 : wideWindow.current));
  const narrow = $derived(inLesson ? width < 900 || app.stage.isOn : narrowWindow.current);
  const mostOpen = $derived(roomForFour ? 4 : narrow && !narrowWindow.current ? 1 : 3);
  const canHear = $derived(!isReadOnly && !app.lessons.isPredicting);
  const hears = $derived(canHear && cursor.showsDefinitions);
  const view = $derived(hears ? 'cards' : viewIn(cursor.view, viewer.firstSetups[0]));
  const asCards = $derived(view === 'cards');
  // The other views show the chosen lane alone. The source has its cards beside it, if they fit.
  const open = $derived.by(() => {
    if (asCards) return cursor.openLanes(hears ? 1 : mostOpen);
    return view === 'source' && roomForFour ? [cursor.lane] : [];
  });
  // Beside a lesson in a small window, a diagram or the source needs the inspector's room too.
  const viewAlone = $derived(mostOpen === 1 && !asCards && cursor.tab === 'readable');
  const crowded = $derived(!asCards || open.length < viewer.lanes.length);
  const chosen = $derived(viewer.lanes[cursor.lane]);
  const scenario = $derived(chosen ? viewer.scenarios.of(chosen.run) : null);
  const position = $derived(cursor.positionIn(cursor.lane));
  const moment = $derived(chosen?.moments[position]);
  const goTo = (to: number) => cursor.goTo(to);
  const shared = $derived(sharedProblem(viewer.lanes.map(({ run }) => run)));
  const showsCost = $derived(viewer.lanes.some(({ run }) => !isFree(run.setup.price)));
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

<main bind:clientWidth={width}>
  <WayBack {app} />
  {#if asks}
    <AskBar {app} />
    {#if !app.stage.isOn}<LaneBar {app} {overview} />{/if}
    {#if app.question.formOpen && app.question.fields.length > 0}<FactsForm
        question={app.question}
      />{/if}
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
        onchoose={goTo}
      />
    {/if}
    {#if narrow && !hears}<ViewSwitch {cursor} setup={chosen.run.setup} />{/if}
    <div
      class={['workspace', { wide: !asCards, trace: viewer.isOfTrace, hears, alone: viewAlone }]}
    >
      <div class="stack">
        {#if crowded && !(viewer.isOfTrace && viewer.lanes.length === 1)}
          <div class="folded" role="group" aria-label="Folded lanes">
            {#each viewer.lanes as { run, moments }, index (run.id)}
              {#if !asCards || !open.includes(index)}
                <FoldedLane
                  {run}
                  title={titleAt(index)}
                  number={index + 1}
                  later={cursor.positionIn(index) < moments.length - 1}
                  chosen={asCards ? undefined : index === cursor.lane}
                  onopen={() => cursor.chooseLane(index)}
                />
              {/if}
            {/each}
          </div>
        {/if}
        <div
          class={[
            'lanes',
            { beside: !asCards && open.length > 0, pointed: inLesson && open.length > 1 },
          ]}
        >
          {#each viewer.lanes as lane, index (lane.run.id)}
            {#if open.includes(index)}
              <LaneView
                {lane}
                {index}
                title={titleAt(index)}
                {cursor}
                {overview}
                scenario={scenario?.info}
                {showsCost}
                {crowded}
                differences={viewer.differences}
                problemShownAbove={shared !== null}
              />
            {/if}
          {/each}
          {#if view === 'sequence'}
            <SequenceView
              lane={chosen}
              title={titleAt(cursor.lane)}
              subtitle={[
                scenario?.info.title ?? chosen.run.setup.scenario,
                ...modelNames([chosen.run], overview),
              ]
                .filter(Boolean)
                .join(' · ')}
              {position}
              onchoose={goTo}
              onsave={(name, text) => app.attempt(() => app.saveFile(name, text))}
            />
          {:else if view === 'waterfall'}
            <WaterfallView lane={chosen} title={titleAt(cursor.lane)} {position} onchoose={goTo} />
          {:else if view === 'source'}
            <SourceView lane={chosen} {position} {scenario} />
          {/if}
        </div>
      </div>
      {#if hears}
        {#key chosen.run.id}<HearingPanel {app} lane={chosen} title={titleAt(cursor.lane)} />{/key}
      {:else if !viewAlone}
        <Inspector
          bind:wanted={cursor.tab}
          lane={chosen}
          title={titleAt(cursor.lane)}
          onfollow={goTo}
          {moment}
          {overview}
          {scenario}
          call={app.call}
          modelCalls={app.modelCalls}
          problemShownAbove={shared !== null}
          {isReadOnly}
          announce={!(viewer.running && cursor.following)}
        >
          {#snippet note()}<StepNote
              {viewer}
              lane={chosen}
              {moment}
              canEdit={!isReadOnly}
            />{/snippet}
          {#snippet actions()}{#if !isReadOnly && !app.lessons.isPredicting}<StepActions
                {app}
                {overview}
                lane={chosen}
                {moment}
              />{/if}{/snippet}
        </Inspector>
      {/if}
    </div>
  {:else}
    <LanePreviews lanes={app.lineup.lanes} bots={overview.bots} scenario={app.question.scenario} />
  {/if}
  {#if !viewer.isOfTrace}<ConversationBar {app} {overview} />{/if}
</main>

{#if chosen}<Transport lanes={viewer.lanes} {titles} {cursor} {narrow}>
    {#if !narrow}<ViewSwitch {cursor} setup={chosen.run.setup} />{/if}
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

  /* It takes the height that is left and scrolls inside. In a low window, the page scrolls. */
  .workspace {
    contain: size;
    display: grid;
    flex: 1;
    gap: var(--gap);
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) max(22.5rem, 27%);
    min-height: 24rem;
  }

  /* A trace has one lane, and long texts to inspect. */
  @media (width >= 900px) {
    .trace {
      grid-template-columns: minmax(0, 1fr) 40%;
    }

    .hears {
      grid-template-columns: max(15rem, 33%) minmax(0, 1fr);
    }

    .alone {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  .folded {
    display: flex;
    gap: 0.5rem;
  }

  /* The lanes share their rows, so that heads and verdicts line up. */
  .lanes {
    column-gap: var(--gap);
    display: grid;
    flex: 1;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    grid-template-rows: auto minmax(0, 1fr) auto;
    min-height: 0;
  }

  /* A lesson's page speaks of one lane. */
  .pointed > :global(.chosen) {
    outline: 2px solid var(--text);
    outline-offset: -1px;
  }

  .beside {
    grid-template-columns: max(16rem, 27%) minmax(0, 1fr);
  }

  /* Here only the chosen lane is shown. */
  @media (width < 900px) {
    .workspace {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    .wide {
      grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 1fr);
      min-height: 44rem;
    }

    .folded {
      display: none;
    }
  }
</style>
