<script lang="ts">
  import { abilitiesOf } from '../../api/abilities';
  import type { ScenarioInfo } from '../../api/types';
  import { getOverview } from '../../kit/state/context';
  import { isFree } from '../../kit/text/money';
  import Diagram from '../diagram/Diagram.svelte';
  import PlanPanel from '../plan/PlanPanel.svelte';
  import { plansAt } from '../plan/progress';
  import { getCursor, getVerdicts, getViewer } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { ownValues } from '../story/differences';
  import { hasScenario } from '../story/imported';
  import LaneHead from './LaneHead.svelte';
  import LaneScore from './LaneScore.svelte';
  import MomentList from './MomentList.svelte';

  interface Props {
    lane: Lane;
    index: number;
    title: string;
    /** As the run had it. */
    scenario: ScenarioInfo | undefined;
    /** Whether other lanes are folded. */
    crowded: boolean;
  }

  let { lane, index, title, scenario, crowded }: Props = $props();

  const cursor = getCursor();
  const viewer = getViewer();
  const verdicts = $derived(getVerdicts().ifChangeable);
  const overview = $derived(getOverview());
  const { bot, stages, imported } = $derived(lane.run.setup);
  const { bots } = $derived(overview);
  const tagline = $derived(
    imported
      ? 'Another tool’s agent, as its trace tells it.'
      : bots.find(({ id }) => id === bot)?.tagline,
  );
  const own = $derived(
    ownValues(lane.run.setup, viewer.differences, overview, scenario?.stop_rule),
  );
  const position = $derived(cursor.positionIn(index));
  const chosen = $derived(cursor.lane === index);
  const showsCost = $derived(viewer.lanes.some(({ run }) => !isFree(run.setup.price)));

  let wantsRoom = $state(false);
  // Choosing another lane brings the others back.
  const enlarged = $derived(wantsRoom && chosen);

  function resize() {
    wantsRoom = !enlarged;
    cursor.chooseLane(index);
  }
</script>

<section class={['panel', { chosen, enlarged }]} aria-label={title}>
  <LaneHead number={index + 1} {title} {own} {tagline} alone={!hasScenario(lane.run.setup)}>
    <Diagram bot={imported ? 'agent' : bot} {stages} moments={lane.moments} {position} />
  </LaneHead>
  <div class="steps downward">
    {#if abilitiesOf(bot).flow === 'plan'}
      <PlanPanel
        plans={plansAt(lane.moments, position)}
        large={enlarged}
        onresize={resize}
        onfollow={(to) => cursor.choose(index, to)}
      />
    {/if}
    <MomentList {lane} laneIndex={index} {title} />
  </div>
  <LaneScore {showsCost} {crowded} {lane} {verdicts} later={lane.goesOnAfter(position)} />
</section>

<style>
  section {
    display: grid;
    grid-row: span 3;
    grid-template: subgrid / minmax(0, 1fr);
  }

  .chosen {
    border-color: var(--line-strong);
  }

  .steps {
    min-height: 0;
  }

  /* An enlarged plan takes the room of the other lanes, and has its steps beside it. */
  :global(.lanes:has(> .enlarged)) > section:not(.enlarged) {
    display: none;
  }

  .enlarged {
    grid-template-columns: minmax(0, 1fr) max(15rem, 30%);
  }

  .enlarged .steps {
    display: contents;
  }

  @media (width < 900px) {
    .enlarged {
      grid-template-columns: minmax(0, 1fr);
    }

    .enlarged > :global(:is(header, footer)),
    .enlarged .steps > :global(:last-child) {
      display: none;
    }

    section:not(.chosen) {
      display: none;
    }
  }
</style>
