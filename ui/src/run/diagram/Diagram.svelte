<script lang="ts">
  import { abilitiesOf } from '../../api/abilities';
  import type { StageOutline } from '../../api/types';
  import { clipped } from '../../kit/text/format';
  import { isUnanswered } from '../story/imported';
  import type { Moment } from '../story/moments';
  import { innermost } from '../story/trail';
  import { chartOf, nodeAt, openingOf, protocolAt, workersIn } from './chart';
  import { layOut } from './layout';
  import { layOutShapes } from './shapes';

  const LONGEST_REMARK = 14;

  interface Props {
    bot: string;
    stages: StageOutline[];
    moments?: Moment[];
    /** The moment here lights a node, and the one before it an arrow. */
    position?: number;
  }

  let { bot, stages, moments = [], position = 0 }: Props = $props();
  const id = $props.id();

  // Derived apart, since it reads the whole run.
  const opening = $derived(openingOf(moments));
  const { width, height, boxes, arrows } = $derived(
    abilitiesOf(bot).flow === 'stages' && stages.some(({ shape }) => shape !== 'single')
      ? layOutShapes(opening, stages, workersIn(moments))
      : layOut(chartOf(bot, stages, opening)),
  );
  const now = $derived(moments[position]);
  const here = $derived(now && nodeAt(now));
  const before = $derived(moments[position - 1]);
  const cameFrom = $derived(before && nodeAt(before));
  // A whole stage can be skipped, and then all its parts are marked.
  const isHere = (node: string) => node === here || node.startsWith(`${here} `);
  const litLabel = $derived(boxes.find((box) => isHere(box.id))?.label);
  const agent = $derived(now && innermost(now.trail, 'agent'));
  // An agent of a trace counts its own passes.
  const top = $derived((agent ? now?.trail.at(-1) : now?.trail[0])?.action);
  const pass = $derived(top?.role === 'pass' ? top.number : null);
  const loop = $derived(boxes.find((box) => box.id === 'tools'));
  const sandbox = $derived(boxes.find((box) => box.id === 'sandbox'));
  const loopIsRight = $derived(boxes.some((box) => box.id === 'host'));
  /** Whether the run is at a node that does no work. */
  const held = $derived(
    now?.kind === 'tool'
      ? now.decision?.decision === 'deny' || isUnanswered(now.step)
      : ['skip', 'fallback', 'approve'].includes(now?.kind ?? ''),
  );
  const remark = $derived.by(() => {
    if (now?.kind === 'fallback') return 'turned down';
    if (now?.kind === 'approve') return 'needs approval';
    if (agent) return clipped(agent.name || 'agent', LONGEST_REMARK);
    return loop && protocolAt(moments, position) === 'prompt' && 'tools in prompt';
  });
</script>

<svg
  viewBox="0 0 {width} {height}"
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
      class={{ here: isHere(box.id), skipped: held }}
      data-author={box.author}
      transform="translate({box.x} {box.y})"
    >
      {#if box.decides}
        <rect x="-8.5" y="-8.5" width="17" height="17" rx="2.5" transform="rotate(45)" />
        <text class="caption" y="26">{box.label}</text>
      {:else}
        <rect
          x={-box.width / 2}
          y={-box.height / 2}
          width={box.width}
          height={box.height}
          rx={box.author === 'you' || box.author === 'host' ? box.height / 2 : 7}
        />
        <text y="4.5">{box.label}</text>
      {/if}
    </g>
  {/each}

  {#if loop && pass}<text class="pass" x={sandbox ? sandbox.x - 42 : loop.x} y={height / 2 + 4}>
      pass {pass}
    </text>{/if}
  {#if loop && remark && !sandbox}<text
      class="remark"
      data-author="host"
      x={loopIsRight ? 0 : width}
      y={height - 9}
      style:text-anchor={loopIsRight ? 'start' : 'end'}
    >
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

  g:not([data-author]) {
    --author: var(--muted);
    --tint: var(--well);
  }

  rect {
    fill: var(--tint);
    stroke: var(--author);
    stroke-opacity: 0.3;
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

  .here:not(.skipped) text:not(.caption) {
    fill: var(--surface);
  }

  .here.skipped rect {
    stroke-dasharray: 4 3;
    stroke-opacity: 1;
    stroke-width: 2;
  }

  .caption,
  .remark {
    font-size: 11.5px;
  }

  .pass {
    fill: var(--text);
    font-size: 11.5px;
  }
</style>
