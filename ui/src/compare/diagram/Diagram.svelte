<script lang="ts">
  import type { StageOutline, ToolProtocol } from '../../api/types';
  import type { Moment } from '../../story/moments';
  import { chartOf, nodeAt } from './chart';
  import { HEIGHT, layOut, NODE_HEIGHT } from './layout';

  interface Props {
    bot: string;
    stages: StageOutline[];
    /** The moment under the cursor and the one before it, which light a node and an arrow. */
    now?: Moment;
    before?: Moment;
    protocol?: ToolProtocol | null;
  }

  let { bot, stages, now, before, protocol }: Props = $props();
  const id = $props.id();

  const { width, boxes, arrows } = $derived(layOut(chartOf(bot, stages)));
  const here = $derived(now && nodeAt(now));
  const cameFrom = $derived(before && nodeAt(before));
  const litLabel = $derived(boxes.find((box) => box.id === here)?.label);
  const pass = $derived(now?.group?.action.role === 'pass' ? now.group.action.number : null);
  const loop = $derived(boxes.find((box) => box.id === 'tools'));
  const sandbox = $derived(boxes.find((box) => box.id === 'sandbox'));
  const turnedDown = $derived(now?.kind === 'fallback');
  const remark = $derived(turnedDown ? 'turned down' : protocol === 'prompt' && 'tools in prompt');
</script>

<svg
  viewBox="0 0 {width} {HEIGHT}"
  role="img"
  aria-label={litLabel ? `Diagram, now at ${litLabel}${remark ? `, ${remark}` : ''}` : 'Diagram'}
>
  {#each ['plain', 'lit'] as look (look)}
    <marker
      id="{id}-{look}"
      class={look}
      orient="auto"
      markerUnits="userSpaceOnUse"
      overflow="visible"
    >
      <path d="M-4 -3.5L0 0L-4 3.5" />
    </marker>
  {/each}

  {#each arrows as { from, to, path } (`${from} ${to}`)}
    {const look = $derived(from === cameFrom && to === here ? 'lit' : 'plain')}
    <!-- WebKit keeps a path’s first marker, so a change of look makes a new path. -->
    {#key look}<g class={look}><path d={path} marker-end="url(#{id}-{look})" /></g>{/key}
  {/each}

  {#each boxes as box (box.id)}
    <g
      class={{ here: box.id === here, skipped: now?.kind === 'skip' || turnedDown }}
      data-author={box.author}
      transform="translate({box.x} {box.y})"
    >
      <rect
        x={-box.width / 2}
        y={-NODE_HEIGHT / 2}
        width={box.width}
        height={NODE_HEIGHT}
        rx={box.author === 'model' || box.author === 'tool' ? 7 : NODE_HEIGHT / 2}
      />
      <text y="4.5">{box.label}</text>
    </g>
  {/each}

  {#if loop && pass}<text class="pass" x={sandbox ? sandbox.x - 42 : loop.x} y={HEIGHT / 2 + 4}>
      pass {pass}
    </text>{/if}
  {#if loop && remark && !sandbox}<text class="remark" data-author="host" x={width} y={HEIGHT - 9}>
      {remark}
    </text>{/if}
</svg>

<style>
  svg {
    display: block;
    max-height: 5rem;
    overflow: visible;
    width: 100%;
  }

  path {
    fill: none;
    stroke: var(--line-strong);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.5;
  }

  .lit path {
    stroke: var(--text);
    stroke-width: 2;
  }

  rect {
    fill: var(--tint);
    stroke: var(--author);
    stroke-opacity: 0.3;
    transition: fill 0.15s;
  }

  text {
    fill: var(--author);
    font-size: 13px;
    font-weight: 620;
    text-anchor: middle;
  }

  .here:not(.skipped) rect {
    fill: var(--author);
    stroke-opacity: 0.25;
    stroke-width: 7;
  }

  .here:not(.skipped) text {
    fill: var(--surface);
  }

  .here.skipped rect {
    stroke-dasharray: 4 3;
    stroke-opacity: 1;
    stroke-width: 2;
  }

  .remark {
    font-size: 11.5px;
    text-anchor: end;
  }

  .pass {
    fill: var(--text);
    font-size: 11.5px;
  }
</style>
