<!-- One moment of the diagram. It has no style sheet, so that it can be saved as it is. -->
<svelte:options namespace="svg" />

<script lang="ts">
  import { MONO, SANS, type Palette } from '../../../kit/drawing/palette';
  import { LIFELINES, LINE, TYPE, WIDTH, type Band } from './layout';

  let { band, colour }: { band: Band; colour: Palette } = $props();
</script>

{#each Object.values(LIFELINES) as x (x)}
  <path d="M{x} -0.5V{band.height + 0.5}" style:stroke={colour('line-strong')} />
{/each}

{#if band.heading}
  {#if band.isSection}<path d="M0 0H{WIDTH}" style:stroke={colour('line')} />{/if}
  <text
    x={LIFELINES.you + 14}
    y="20"
    font-family={SANS}
    font-size="12.5"
    font-weight="650"
    style:fill={colour('muted')}
  >
    {band.heading}
  </text>
{/if}

{#each band.exchanges as exchange, index (index)}
  {const { from, to, lines, x, top, bottom, width } = $derived(exchange)}
  {const author = $derived(exchange.author ?? from)}
  {const end = $derived(LIFELINES[to])}
  {const back = $derived(LIFELINES[from] < end ? -1 : 1)}
  <g fill="none" stroke-width="1.8" stroke-linejoin="round" style:stroke={colour(author)}>
    {#if from === to}
      <rect
        x={end}
        y={top}
        width={width + 26}
        height={bottom - top + 2}
        rx="5"
        stroke-width="1"
        stroke-dasharray={exchange.failed ? '4 3' : undefined}
        style:fill={colour(`${author}-tint`)}
      />
    {:else}
      <path
        d="M{LIFELINES[from]} {bottom}H{end + back * (exchange.failed ? 9 : 2)}"
        stroke-dasharray={exchange.isAnswer ? '6 4' : undefined}
      />
      {#if exchange.failed}
        <path d="M{end + back * 3} {bottom - 5}l{back * 10} 10m0 -10l{back * -10} 10" />
      {:else}
        <path d="M{end + back * 2} {bottom}l{back * 8} -4v8z" style:fill={colour(author)} />
      {/if}
    {/if}
  </g>
  {#each lines as { caption, text }, line (line)}
    <text {x} y={top + LINE * (line + 1) - 2} font-family={MONO} font-size={TYPE}>
      <tspan font-weight="700" style:fill={colour(author)}>{caption}</tspan><tspan
        style:fill={colour('text')}
      >
        {text}
      </tspan>
    </text>
  {/each}
{/each}
