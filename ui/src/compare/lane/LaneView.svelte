<script lang="ts">
  import type { Difference, Overview } from '../../api/types';
  import type { Cursor } from '../../state/cursor.svelte';
  import type { Lane } from '../../state/lane.svelte';
  import { ownValues } from '../../story/differences';
  import { protocolAt } from '../diagram/chart';
  import Diagram from '../diagram/Diagram.svelte';
  import LaneHead from './LaneHead.svelte';
  import LaneScore from './LaneScore.svelte';
  import MomentList from './MomentList.svelte';

  interface Props {
    lane: Lane;
    index: number;
    title: string;
    cursor: Cursor;
    overview: Overview;
    differences: Difference[];
    problemShownAbove: boolean;
    showsCost: boolean;
    /** Whether other lanes are folded. */
    crowded: boolean;
  }

  let {
    lane,
    index,
    title,
    cursor,
    overview,
    differences,
    problemShownAbove,
    showsCost,
    crowded,
  }: Props = $props();

  const { bot, stages } = $derived(lane.run.setup);
  const { bots } = $derived(overview);
  const own = $derived(ownValues(lane.run.setup, differences, overview));
  const position = $derived(cursor.positionIn(index));
  const chosen = $derived(cursor.lane === index);
</script>

<section class={['panel', { chosen }]} aria-label={title}>
  <LaneHead number={index + 1} {title} {own} tagline={bots.find(({ id }) => id === bot)?.tagline}>
    <Diagram
      {bot}
      {stages}
      now={lane.moments[position]}
      before={lane.moments[position - 1]}
      protocol={protocolAt(lane.moments, position)}
    />
  </LaneHead>
  <MomentList
    {lane}
    {title}
    {position}
    {chosen}
    {problemShownAbove}
    onenter={() => cursor.chooseLane(index)}
    onchoose={(to) => cursor.choose(index, to)}
  />
  <LaneScore {showsCost} {crowded} run={lane.run} later={position < lane.moments.length - 1} />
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

  @media (width < 900px) {
    section:not(.chosen) {
      display: none;
    }
  }
</style>
