<!-- Colour is kept for authors, so a state is told by its shape. -->
<script lang="ts">
  import type { SubAgent, TaskProgress } from './progress';

  type State = TaskProgress['state'] | SubAgent['state'];

  const RING = 'M3.5 8a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0';
  const SQUARE = 'M4.5 4.5h7v7h-7z';
  const SHAPES: Record<State, string> = {
    waiting: RING,
    running: 'M5 3.5v9l7.5-4.5z',
    done: 'M3 8.5l3.5 3.5L13 4.5',
    failed: 'M4 4l8 8M12 4l-8 8',
    rejected: `${RING}M5 11l6-6`,
    stopped: SQUARE,
    'not run': 'M4 8h8',
    idle: 'M5.5 4v8M10.5 4v8',
    terminated: SQUARE,
  };

  let { state }: { state: State } = $props();
</script>

<svg viewBox="0 0 16 16" aria-hidden="true">
  <path d={SHAPES[state]} class={{ filled: SHAPES[state].endsWith('z') }} />
</svg>

<style>
  svg {
    fill: none;
    flex: none;
    height: 1em;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.9;
    width: 1em;
  }

  .filled {
    fill: currentColor;
  }
</style>
