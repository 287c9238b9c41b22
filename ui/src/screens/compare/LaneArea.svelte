<!-- The lanes in the view that is chosen, and beside them the inspector or the definitions. -->
<script lang="ts">
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import { getHost, getTeaching } from '../../kit/state/context';
  import Inspector from '../../run/inspector/Inspector.svelte';
  import FoldedLane from '../../run/lane/FoldedLane.svelte';
  import LaneView from '../../run/lane/LaneView.svelte';
  import StepNote from '../../run/notes/StepNote.svelte';
  import { getCursor, getViewer } from '../../run/state/context';
  import type { Lane } from '../../run/state/lane.svelte';
  import type { Moment } from '../../run/story/moments';
  import { viewIn } from '../../run/views/views';
  import ViewSwitch from '../../run/views/ViewSwitch.svelte';
  import StepActions from './actions/StepActions.svelte';
  import type { Room } from './room.svelte';

  const HearingPanel = onDemand(() => import('./definitions/HearingPanel.svelte'));
  const SequenceView = onDemand(() => import('../../run/views/sequence/SequenceView.svelte'));
  const SourceView = onDemand(() => import('../../run/views/source/SourceView.svelte'));
  const WaterfallView = onDemand(() => import('../../run/views/waterfall/WaterfallView.svelte'));

  interface Props {
    room: Room;
    titles: string[];
    chosen: Lane;
    moment: Moment;
    /** Whether “Is this an agent?” is being asked. */
    hears: boolean;
  }

  let { room, titles, chosen, moment, hears }: Props = $props();

  const cursor = getCursor();
  const teaching = getTeaching();
  const viewer = getViewer();
  const { isReadOnly } = getHost();
  const view = $derived(hears ? 'cards' : viewIn(cursor.view, viewer.firstSetups[0]));
  const asCards = $derived(view === 'cards');
  // The other views show the chosen lane alone. The source has its cards beside it, if they fit.
  const open = $derived.by(() => {
    if (asCards) return cursor.openLanes(hears ? 1 : room.mostOpen);
    return view === 'source' && room.isWide ? [cursor.lane] : [];
  });
  // Beside a lesson in a small window, a diagram or the source needs the inspector's room too.
  const viewAlone = $derived(room.mostOpen === 1 && !asCards && cursor.tab === 'readable');
  const crowded = $derived(!asCards || open.length < viewer.lanes.length);
  const scenario = $derived(viewer.scenarios.of(chosen.run));
  const titleAt = (lane: number) => titles[lane] ?? '';
</script>

{#if room.isNarrow && !hears}<ViewSwitch setup={chosen.run.setup} />{/if}
<div class={['workspace', { wide: !asCards, trace: viewer.isOfTrace, hears, alone: viewAlone }]}>
  <div class="stack">
    {#if crowded && !(viewer.isOfTrace && viewer.lanes.length === 1)}
      <div class="folded" role="group" aria-label="Folded lanes">
        {#each viewer.lanes as lane, index (lane.run.id)}
          {#if !asCards || !open.includes(index)}
            <FoldedLane
              {lane}
              title={titleAt(index)}
              number={index + 1}
              later={lane.goesOnAfter(cursor.positionIn(index))}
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
        { beside: !asCards && open.length > 0, pointed: teaching.inLesson && open.length > 1 },
      ]}
    >
      {#each viewer.lanes as lane, index (lane.run.id)}
        {#if open.includes(index)}
          <LaneView {lane} {index} title={titleAt(index)} scenario={scenario?.info} {crowded} />
        {/if}
      {/each}
      {#if view === 'sequence'}
        <SequenceView lane={chosen} title={titleAt(cursor.lane)} />
      {:else if view === 'waterfall'}
        <WaterfallView lane={chosen} title={titleAt(cursor.lane)} />
      {:else if view === 'source'}
        <SourceView lane={chosen} {scenario} />
      {/if}
    </div>
  </div>
  {#if hears}
    {#key chosen.run.id}<HearingPanel lane={chosen} title={titleAt(cursor.lane)} />{/key}
  {:else if !viewAlone}
    <Inspector lane={chosen} title={titleAt(cursor.lane)} {moment} {scenario}>
      {#snippet note()}<StepNote lane={chosen} {moment} canEdit={!isReadOnly} />{/snippet}
      {#snippet actions()}{#if !isReadOnly && !teaching.isPredicting}<StepActions
            lane={chosen}
            {moment}
          />{/if}{/snippet}
    </Inspector>
  {/if}
</div>

<style>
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
