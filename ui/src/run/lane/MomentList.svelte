<script lang="ts">
  import { getTracer, hasTracer } from '../origin/tracer.svelte';
  import { getAhead } from '../state/ahead';
  import { getCursor } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { isNested } from '../story/moments';
  import GroupHeading from './GroupHeading.svelte';
  import { headingsOf, rulesOf, timedGroups } from './headings';
  import InnerHeading from './InnerHeading.svelte';
  import MomentCard from './MomentCard.svelte';
  import StepList from './StepList.svelte';

  let { lane, laneIndex, title }: { lane: Lane; laneIndex: number; title: string } = $props();

  const ahead = getAhead();
  const cursor = getCursor();
  const tracer = hasTracer() ? getTracer() : null;
  const position = $derived(cursor.positionIn(laneIndex));
  const goTo = (to: number) => cursor.choose(laneIndex, to);
  const lit = $derived(tracer?.matches.filter(({ run }) => run.id === lane.run.id) ?? []);
  const timed = $derived(timedGroups(lane.moments, lane.run.setup));
</script>

<StepList
  label="{title} steps"
  rows={lane.moments}
  length={ahead.isHidden ? position + 1 : lane.moments.length}
  current={position}
  lit={lit[0]?.position}
  isPartial={lane.isPartial}
  cards
  onenter={() => cursor.chooseLane(laneIndex)}
  onchoose={(_, index) => goTo(index)}
>
  {#snippet children(moment, index, above)}
    {const { section, inner } = $derived(headingsOf(moment, above))}
    {const rules = $derived(rulesOf(moment))}
    <div class={{ nested: isNested(moment) }}>
      {#if section}<GroupHeading
          group={section}
          first={moment}
          timed={timed.has(section.path)}
        />{/if}
      <div class={{ ruled: rules > 0, 'goes-on': inner.length === 0 }} style:--rules={rules}>
        {#if inner.length > 0}<InnerHeading trail={inner} />{/if}
        <MomentCard
          {moment}
          {lane}
          current={index === position}
          chosen={cursor.lane === laneIndex}
          match={lit.find((match) => match.position === index)}
          onfollow={goTo}
        />
      </div>
    </div>
  {/snippet}
</StepList>

<style>
  /* A rule that hangs from the card of the code, and runs on across the gaps. */
  .nested {
    border-left: 0.22rem solid var(--host);
    margin-top: -0.3rem;
    padding: 0.3rem 0 0 0.55rem;
  }

  /* Grey rules show how deep in voters, tasks and tries a card is. */
  .ruled {
    background: repeating-linear-gradient(to right, var(--line-strong) 0 2px, transparent 0 0.45rem)
      0.1rem 0 / calc(var(--rules) * 0.45rem - 0.1rem) 100% no-repeat;
    padding-left: calc(var(--rules) * 0.45rem + 0.1rem);
  }

  /* Within one group, its rule runs on across the gaps. */
  .ruled.goes-on {
    margin-top: -0.3rem;
    padding-top: 0.3rem;
  }
</style>
