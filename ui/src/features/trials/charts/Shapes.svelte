<svelte:options namespace="svg" />

<script lang="ts">
  import { MONO, SANS } from '../../../kit/drawing/palette';
  import { NORMAL, type Ink, type Shape } from './drawing';

  let { shapes, colour }: { shapes: Shape[]; colour: (ink: Ink) => string } = $props();

  const paint = (ink?: Ink) => (ink ? colour(ink) : 'none');
</script>

{#each shapes as shape, index (index)}
  {#if shape.kind === 'rect'}
    <rect
      x={shape.x}
      y={shape.y}
      width={shape.width}
      height={shape.height}
      rx={shape.radius}
      stroke-width={shape.thickness}
      stroke-dasharray={shape.dashed ? '4 3' : undefined}
      style:fill={paint(shape.fill)}
      style:stroke={paint(shape.stroke)}
    />
  {:else if shape.kind === 'path'}
    <path
      d={shape.d}
      fill="none"
      stroke-width={shape.thickness}
      style:stroke={paint(shape.stroke)}
    />
  {:else}
    <text
      x={shape.x}
      y={shape.y}
      text-anchor={shape.anchor}
      font-family={shape.mono ? MONO : SANS}
      font-size={shape.size ?? NORMAL}
      font-weight={shape.bold ? 640 : undefined}
      style:fill={colour(shape.ink ?? 'text')}
    >
      {shape.text}
    </text>
  {/if}
{/each}
