<!-- Where the time went, and what ran at once. -->
<script lang="ts">
  import { duration } from '../../../kit/text/format';
  import { unaccounted } from '../../../kit/text/totals';
  import StepList from '../../lane/StepList.svelte';
  import { getAhead } from '../../state/ahead';
  import { getCursor } from '../../state/context';
  import type { Lane } from '../../state/lane.svelte';
  import ViewPanel from '../ViewPanel.svelte';
  import type { Stretch } from './clock';
  import { rowKeyOf, waterfallOf } from './rows';

  const REDRAW_MS = 250;

  let { lane, title }: { lane: Lane; title: string } = $props();
  const cursor = getCursor();
  const position = $derived(cursor.positionIn(cursor.lane));
  let now = $state(Date.now());

  // The bars of a live run grow between its updates.
  $effect(() => {
    if (!lane.running) return;
    const timer = setInterval(() => (now = Date.now()), REDRAW_MS);
    return () => clearInterval(timer);
  });

  const ahead = getAhead();
  const moments = $derived(ahead.cut(lane.moments, position));
  const goesOn = $derived(lane.running || lane.goesOnAfter(moments.length - 1));
  const { rows, clock } = $derived(
    waterfallOf(moments, lane.run, {
      now: lane.running ? now : null,
      isQueued: (step) => lane.draftOf(step)?.activity.doing === 'queued',
    }),
  );
  const moment = $derived(lane.moments[position]);
  const currentKey = $derived(moment && rowKeyOf(moment));
  const indexes = $derived(new Map(rows.map(({ key }, index) => [key, index])));
  const current = $derived(indexes.get(currentKey ?? '') ?? -1);
  const share = (time: number) => `${clock.total > 0 ? (100 * time) / clock.total : 0}%`;
  const placed = ([from, to]: Stretch) => `left: ${share(from)}; width: ${share(to - from)}`;
  const uncovered = $derived(goesOn ? null : unaccounted(lane.run.totals));
  const untimed = $derived(
    ['replayed', 'scripted'].filter((kind) => rows.some(({ time }) => time === kind)),
  );
</script>

<ViewPanel label="Waterfall">
  {#snippet caption()}
    {#if lane.run.totals.untimed}
      <p>The working time is <b class="heavy">unknown</b></p>
    {:else}
      <p><b class="heavy">{duration(clock.total)}</b> of work{goesOn ? ' so far' : ''}</p>
    {/if}
    <p class="muted">
      {lane.run.totals.untimed
        ? 'The trace does not say how long every call took.'
        : 'The clock stops while nothing works.'}
      {#if uncovered}Of the trace’s {duration(lane.run.totals.working_ms)}, no step covers {uncovered}.{/if}
      {#if untimed.length > 0}A {untimed.join(' or ')} step takes no time.{/if}
    </p>
  {/snippet}
  <StepList
    label="{title} waterfall"
    {rows}
    {current}
    noun="row"
    isPartial={lane.isPartial}
    isLater={(row) => row.position > position}
    onchoose={(row) => cursor.goTo(row.position)}
    --least-width="30rem"
  >
    {#snippet head()}
      <div class="row axis muted" aria-hidden="true">
        <span></span>
        <span class="track">
          {#each clock.ticks as tick (tick)}
            <span class="tick" style:left={share(tick)}>{tick === 0 ? 0 : duration(tick)}</span>
          {/each}
        </span>
      </div>
    {/snippet}
    {#snippet children(row, index)}
      <div
        class={['row', { group: !row.author, failed: row.failed, current: index === current }]}
        data-author={row.author ?? 'host'}
      >
        <span class="label one-line" style:--depth={row.depth} title={row.label}>{row.label}</span>
        <span class="track">
          {#each clock.ticks as tick (tick)}<i class="rule" style:left={share(tick)}></i>{/each}
          <i class={['span', { idle: row.work.length === 0 }]} style={placed(row.span)}></i>
          {#each row.work as stretch, part (part)}<i class="work" style={placed(stretch)}
            ></i>{/each}
        </span>
        <span class="time tabular">
          {row.failed ? 'failed, ' : ''}{row.time}
          {#if row.wait}<span class="wait muted">{row.wait}</span>{/if}
        </span>
      </div>
    {/snippet}
  </StepList>
</ViewPanel>

<style>
  .row {
    align-items: center;
    border-radius: 0.3rem;
    column-gap: 0.9rem;
    display: grid;
    font-size: 0.9rem;
    grid-template-columns: minmax(0, 32%) 1fr 7.5rem;
    min-height: 1.65rem;
    padding-inline: 0.3rem;
  }

  .row:not(.axis):hover {
    background: var(--well);
  }

  .row.current,
  .row.current:hover {
    background: var(--tint);
    outline: 1.5px solid var(--author);
    outline-offset: -1.5px;
  }

  .axis {
    font-size: 0.76rem;
  }

  .label {
    color: var(--author);
    font-weight: 600;
    padding-left: calc(min(var(--depth), 6) * 0.7rem);
  }

  .track {
    align-self: stretch;
    position: relative;
  }

  .track > * {
    position: absolute;
  }

  .tick {
    bottom: 0.1rem;
    translate: -50%;
    white-space: nowrap;
  }

  .rule {
    border-left: 1px solid var(--line);
    height: 100%;
  }

  .span,
  .work {
    border-radius: 0.2rem;
    height: 0.9rem;
    min-width: 3px;
    top: calc(50% - 0.45rem);
  }

  .span {
    background: var(--hatched);
  }

  .span.idle {
    outline: 1px solid var(--author);
    outline-offset: -1px;
  }

  .work {
    background: var(--author);
  }

  .failed .work {
    background: var(--tint);
    border: 1.5px dashed var(--author);
  }

  .group .label,
  .group .time {
    color: var(--muted);
    font-size: var(--small);
  }

  /* A bracket over the steps that a group holds. */
  .group .span {
    background: none;
    border: 1.5px solid var(--muted);
    border-bottom: 0;
    border-radius: 0;
    height: 0.4rem;
    outline: none;
    top: 50%;
  }

  .time {
    line-height: 1.2;
    text-align: right;
  }

  .wait {
    display: block;
    font-size: 0.72rem;
  }
</style>
