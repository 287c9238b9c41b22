<!-- One planner's tasks from left to right, with a line from each to those that need it. -->
<script lang="ts">
  import { arrange, edgePath } from './arrange';
  import type { TaskProgress } from './progress';
  import TaskNode from './TaskNode.svelte';

  /** The share of each column that is left for edges. */
  const GAP = 0.18;

  interface Props {
    tasks: TaskProgress[];
    large: boolean;
    onfollow: (position: number) => void;
  }

  let { tasks, large, onfollow }: Props = $props();

  const { columns, rows, spots, edges } = $derived(arrange(tasks.map(({ task }) => task)));
  const width = $derived(Math.max(1, columns) - GAP);
  const ranked = $derived(new Set(tasks.map(({ task }) => task.priority)).size > 1);
  const done = $derived(tasks.filter(({ state }) => state === 'done').map(({ task }) => task.id));
</script>

<div class={{ large }} style:--width={width} style:--rows={rows} style:--gap-share={GAP}>
  <svg viewBox="0 0 {width} {rows}" preserveAspectRatio="none" aria-hidden="true">
    {#each edges as { from, through }, index (index)}
      <path d={edgePath(through, GAP)} class={{ met: done.includes(from) }} />
    {/each}
  </svg>
  <ul aria-label="Tasks">
    {#each tasks as progress (progress.task.id)}
      {const spot = $derived(spots.get(progress.task.id))}
      <li style:--column={spot?.column} style:--y={spot?.y}>
        <TaskNode {progress} {large} {ranked} {onfollow} />
      </li>
    {/each}
  </ul>
</div>

<style>
  div {
    --row: 1.5rem;
    --space: 0.2rem;
    height: calc(var(--rows) * var(--row));
    margin-inline: auto;
    max-width: calc(var(--width) * 13rem);
    min-width: calc(var(--width) * 5.2rem);
    position: relative;
  }

  .large {
    --row: 4.3rem;
    --space: 0.4rem;
    max-width: calc(var(--width) * 22rem);
    min-width: calc(var(--width) * 10rem);
  }

  svg {
    height: 100%;
    overflow: visible;
    position: absolute;
    width: 100%;
  }

  path {
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 1.5;
    vector-effect: non-scaling-stroke;
  }

  .met {
    stroke: var(--text);
  }

  li {
    height: calc(var(--row) - var(--space));
    left: calc(var(--column) / var(--width) * 100%);
    list-style: none;
    position: absolute;
    top: calc((var(--y) - 0.5) * var(--row) + var(--space) / 2);
    width: calc((1 - var(--gap-share)) / var(--width) * 100%);
  }

  @media (height < 760px) {
    div:not(.large) {
      --row: 1.35rem;
      --space: 0.15rem;
    }
  }
</style>
