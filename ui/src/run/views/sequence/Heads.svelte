<svelte:options namespace="svg" />

<script lang="ts">
  import type { Author } from '../../../api/types';
  import { SANS, type Palette } from '../../../kit/drawing/palette';
  import { HEAD_HEIGHT, LIFELINES } from './layout';

  let { colour, user }: { colour: Palette; user: string } = $props();

  const names: [Author, string][] = $derived([
    ['you', user],
    ['host', 'Host'],
    ['model', 'Model'],
    ['tool', 'Tools'],
  ]);
</script>

{#each names as [author, name] (author)}
  <g transform="translate({LIFELINES[author]})">
    <path d="M0 30V{HEAD_HEIGHT}" style:stroke={colour('line-strong')} />
    <rect
      x="-38"
      y="9"
      width="76"
      height="28"
      rx="7"
      stroke-width="1.5"
      style:fill={colour(`${author}-tint`)}
      style:stroke={colour(author)}
    />
    <text
      y="28"
      text-anchor="middle"
      font-family={SANS}
      font-size="15"
      font-weight="650"
      style:fill={colour(author)}
    >
      {name}
    </text>
  </g>
{/each}
