<script lang="ts">
  import { AS_NOW as colour } from '../../../kit/drawing/palette';
  import Shapes from './Shapes.svelte';
  import type { Sheet } from './sheet';

  const MARGIN = 24;

  let { sheet }: { sheet: Sheet } = $props();

  const width = $derived(sheet.width + 2 * MARGIN);
  const height = $derived(Math.ceil(sheet.height) + 2 * MARGIN);
</script>

<svg {width} {height} viewBox="0 0 {width} {height}" role="img">
  <title>{sheet.title}</title>
  <rect {width} {height} style:fill={colour('surface')} />
  {#each sheet.parts as { top, shapes }, index (index)}
    <g transform="translate({MARGIN} {MARGIN + top})"><Shapes {shapes} {colour} /></g>
  {/each}
</svg>
