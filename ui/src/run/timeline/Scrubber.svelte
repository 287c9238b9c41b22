<!-- One track for each lane, and one cell for each step, in its author's colour. -->
<script lang="ts">
  import { clipped } from '../../kit/text/format';
  import { getAhead } from '../state/ahead';
  import { getCursor } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { arcsOf, cellsOf, strideFor } from './cells';

  /** Keeps the first cells of a live run from filling the whole width. */
  const LEAST_COLUMNS = 6;
  const LONGEST_TITLE = 20;

  let { lanes, titles, place }: { lanes: Lane[]; titles: string[]; place: string } = $props();

  const cursor = getCursor();
  let slider: HTMLElement;

  const ahead = getAhead();
  const longest = $derived(Math.max(...lanes.map((lane) => lane.moments.length)));
  const stride = $derived(strideFor(longest));
  const columns = $derived(Math.max(LEAST_COLUMNS, Math.ceil(longest / stride)));
  const tracks = $derived(lanes.map((lane) => cellsOf(lane.moments, stride)));
  const arcs = $derived(lanes.map((lane) => arcsOf(lane.moments, stride)));

  function grab(event: PointerEvent) {
    if (event.button !== 0) return;
    const { top, height } = slider.getBoundingClientRect();
    slider.setPointerCapture(event.pointerId);
    cursor.chooseLane(Math.max(0, Math.floor(((event.clientY - top) / height) * lanes.length)));
    drag(event);
  }

  function drag(event: PointerEvent) {
    if (!slider.hasPointerCapture(event.pointerId)) return;
    const { left, width } = slider.getBoundingClientRect();
    cursor.goTo(Math.floor(((event.clientX - left) / width) * columns * stride));
  }
</script>

<div class={['scrubber', { crowded: lanes.length > 4 }]}>
  <div class="names">
    {#each titles as title, lane (lane)}
      <button aria-pressed={lane === cursor.lane} onclick={() => cursor.chooseLane(lane)}>
        {clipped(title, LONGEST_TITLE)} <kbd class="tabular" aria-hidden="true">{lane + 1}</kbd>
      </button>
    {/each}
  </div>
  <div
    role="slider"
    tabindex="0"
    aria-label="Step"
    aria-valuemin={1}
    aria-valuemax={cursor.length}
    aria-valuenow={cursor.position + 1}
    aria-valuetext={place}
    bind:this={slider}
    onpointerdown={grab}
    onpointermove={drag}
  >
    {#each tracks as cells, lane (lane)}
      <!-- That of the cursor's cell, so that the steps within one redraw nothing. -->
      {const position = $derived(Math.floor(cursor.positionIn(lane) / stride) * stride)}
      {const reached = $derived(cells.filter(({ first }) => ahead.shows(first, position)))}
      <div
        class={['track', { open: ahead.isHidden, partial: lanes[lane]?.isPartial }]}
        style:--columns={columns}
      >
        {#each reached as { first, author, failed, nested, row, place } (first)}
          <span
            class={{
              failed,
              nested,
              parallel: row !== null,
              later: first > position,
              current: lane === cursor.lane && first === position,
            }}
            data-author={author}
            style:--row={row}
            title={place}
          ></span>
        {/each}
        {#each arcs[lane]?.filter( ({ to }) => ahead.shows(to * stride, position) ) as { from, to } (`${from} ${to}`)}
          <i class={['arc', { later: to * stride > position }]} style:--from={from} style:--to={to}
          ></i>
        {/each}
      </div>
    {/each}
  </div>
</div>

<style>
  .scrubber {
    --track: 1.15rem;
    display: flex;
    flex: 1;
    gap: 0.7rem;
    min-width: 0;
  }

  .crowded {
    --track: 0.98rem;
  }

  kbd {
    margin-left: 0.2rem;
  }

  .names {
    display: grid;
  }

  button {
    color: var(--muted);
    font-size: 0.78rem;
    height: var(--track);
    line-height: 1;
    min-width: 4.2rem;
    text-align: right;
  }

  [aria-pressed='true'] {
    color: var(--text);
    font-weight: 680;
  }

  [role='slider'] {
    border-radius: 0.2rem;
    cursor: pointer;
    flex: 1;
    min-width: 0;
    touch-action: none;
    user-select: none;
  }

  .track {
    align-items: center;
    column-gap: min(0.3rem, 25% / var(--columns));
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    height: var(--track);
    position: relative;
  }

  /* A bare line does not give away how long a lane is. */
  .open {
    background: linear-gradient(var(--line), var(--line)) center / 100% 2px no-repeat;
  }

  /* It fades out, since the run goes on. */
  .partial {
    mask-image: linear-gradient(to right, black 60%, transparent);
  }

  span {
    background: var(--author);
    border-radius: 0.2rem;
    height: 0.5rem;
  }

  .nested {
    height: 0.28rem;
  }

  .parallel {
    height: 0.28rem;
    translate: 0 calc((var(--row) - 1) * 0.28rem);
  }

  /* It arches from the middle of one cell to the middle of the other, and ends in a dot. */
  .arc {
    border: 2px solid var(--text);
    border-bottom: 0;
    border-radius: 0.6rem 0.6rem 0 0;
    bottom: 50%;
    height: 55%;
    left: calc((var(--from) + 0.5) / var(--columns) * 100%);
    position: absolute;
    width: calc((var(--to) - var(--from)) / var(--columns) * 100%);
  }

  .arc::after {
    background: var(--text);
    border-radius: 50%;
    bottom: -0.2rem;
    content: '';
    height: 0.4rem;
    position: absolute;
    right: -0.25rem;
    width: 0.4rem;
  }

  .failed {
    background: repeating-linear-gradient(-45deg, var(--author) 0 3px, var(--tint) 3px 6px);
  }

  .later {
    opacity: 0.22;
  }

  .current {
    outline: 2px solid var(--text);
    outline-offset: 1.5px;
  }
</style>
