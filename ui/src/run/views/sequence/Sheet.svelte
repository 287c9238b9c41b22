<!-- The whole diagram as one picture. -->
<script lang="ts">
  import { AS_NOW as colour, SANS } from '../../../kit/drawing/palette';
  import BandDrawing from './BandDrawing.svelte';
  import Heads from './Heads.svelte';
  import { HEAD_HEIGHT, WIDTH, type Band } from './layout';

  const MARGIN = 16;
  const TITLE_HEIGHT = 26;

  let { title, bands, user }: { title: string; bands: Band[]; user: string } = $props();

  const tops = $derived.by(() => {
    let top = TITLE_HEIGHT + HEAD_HEIGHT;
    return [top, ...bands.map((band) => (top += band.height))];
  });
  const width = WIDTH + 2 * MARGIN;
  const height = $derived((tops.at(-1) ?? 0) + 2 * MARGIN);
</script>

<svg {width} {height} viewBox="0 0 {width} {height}" role="img">
  <title>{title}</title>
  <rect {width} {height} style:fill={colour('surface')} />
  <g transform="translate({MARGIN} {MARGIN})">
    <text
      x="6"
      y="14"
      font-family={SANS}
      font-size="15"
      font-weight="650"
      style:fill={colour('text')}
    >
      {title}
    </text>
    <g transform="translate(0 {TITLE_HEIGHT})"><Heads {colour} {user} /></g>
    {#each bands as band, index (index)}
      <g transform="translate(0 {tops[index]})"><BandDrawing {band} {colour} /></g>
    {/each}
  </g>
</svg>
