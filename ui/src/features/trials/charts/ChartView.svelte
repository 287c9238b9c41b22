<!-- A chart as wide as its place. It is one stop for Tab, and the arrow keys move among its marks. -->
<script lang="ts">
  import { FOLLOWING_THE_THEME as colour } from '../../../kit/drawing/palette';
  import type { Chart } from './charts';
  import { labelOf, type Subject, type Target } from './drawing';
  import { neighbour } from './neighbour';
  import Shapes from './Shapes.svelte';

  /** Room for the ring around a mark at the edge. */
  const MARGIN = 5;

  interface Props {
    chart: Chart;
    subject: Omit<Subject, 'width'>;
    onopen: (target: Target) => void;
  }

  let { chart, subject, onopen }: Props = $props();
  let pixels = $state(0);
  let tenRem = $state(0);
  let focused = $state(0);
  let picture: SVGElement;

  const offered = $derived(tenRem ? Math.floor((160 * pixels) / tenRem) - 2 * MARGIN - 4 : 0);
  const { width, height, shapes, targets } = $derived(chart.draw({ ...subject, width: offered }));

  function steer(event: KeyboardEvent, target: Target, index: number) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const boxes = targets.map(({ box }) => box);
    const next = neighbour(boxes, index, event.key);
    if (next !== null) picture.querySelectorAll<SVGElement>('.mark')[next]?.focus();
    else if (event.key === 'Enter' || event.key === ' ') onopen(target);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<div class="room" bind:clientWidth={pixels}>
  <!-- Type grows with the window and on stage, and the chart's units with it. -->
  <div class="ruler" bind:clientWidth={tenRem}></div>
  <svg
    role="group"
    aria-label={chart.title}
    viewBox="{-MARGIN} {-MARGIN} {width + 2 * MARGIN} {height + 2 * MARGIN}"
    style:width="{(width + 2 * MARGIN) / 16}rem"
    style:height="{(height + 2 * MARGIN) / 16}rem"
    bind:this={picture}
  >
    <Shapes {shapes} {colour} />
    {#each targets as target, index (index)}
      {const box = $derived(target.box)}
      <g
        class="mark"
        role="button"
        aria-label={labelOf(target)}
        tabindex={index === Math.min(focused, targets.length - 1) ? 0 : -1}
        onfocusin={() => (focused = index)}
        onclick={() => onopen(target)}
        onkeydown={(event) => steer(event, target, index)}
      >
        <title>{labelOf(target)}</title>
        <Shapes shapes={target.shapes} {colour} />
        <rect
          class="ring"
          x={box.x - 2}
          y={box.y - 2}
          width={box.width + 4}
          height={box.height + 4}
          rx="7"
        />
      </g>
    {/each}
  </svg>
</div>

<style>
  .room {
    margin-inline: -0.3rem;
    overflow-x: auto;
  }

  .ruler {
    width: 10rem;
  }

  svg {
    display: block;
    font-variant-numeric: tabular-nums;
  }

  .mark {
    cursor: pointer;
    outline: none;
  }

  .ring {
    fill: transparent;
    stroke-width: 2;
  }

  .mark:hover .ring {
    stroke: var(--line-strong);
  }

  .mark:focus-visible .ring {
    stroke: var(--text);
  }
</style>
