<script lang="ts">
  import { abilitiesOf } from '../../api/abilities';
  import type { Difference, ScenarioInfo } from '../../api/types';
  import { getOverview } from '../../kit/state/context';
  import Diagram from '../diagram/Diagram.svelte';
  import PlanPanel from '../plan/PlanPanel.svelte';
  import { plansAt } from '../plan/progress';
  import { getCursor } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import type { Verdicts } from '../state/verdicts.svelte';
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
    differences: Difference[];
    problemShownAbove: boolean;
    showsCost: boolean;
    /** Whether other lanes are folded. */
    crowded: boolean;
    /** `null` where no verdict can be changed. */
    verdicts: Verdicts | null;
  }

  let {
    lane,
    index,
    title,
    scenario,
    differences,
    problemShownAbove,
    showsCost,
    crowded,
    verdicts,
  }: Props = $props();

  const cursor = getCursor();
  const overview = $derived(getOverview());
  const { bot, stages, imported } = $derived(lane.run.setup);
  const { bots } = $derived(overview);
  const tagline = $derived(
    imported
      ? 'Another tool’s agent, as its trace tells it.'
      : bots.find(({ id }) => id === bot)?.tagline,
  );
  const own = $derived(ownValues(lane.run.setup, differences, overview, scenario?.stop_rule));
  const position = $derived(cursor.positionIn(index));
  const chosen = $derived(cursor.lane === index);
  const goTo = (to: number) => cursor.choose(index, to);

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
  <div class="steps">
    {#if abilitiesOf(bot).flow === 'plan'}
      <PlanPanel
        plans={plansAt(lane.moments, position)}
        large={enlarged}
        onresize={resize}
        onfollow={goTo}
      />
    {/if}
    <MomentList
      {lane}
      {title}
      {position}
      {chosen}
      {problemShownAbove}
      onenter={() => cursor.chooseLane(index)}
      onchoose={goTo}
    />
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
    display: flex;
    flex-direction: column;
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
