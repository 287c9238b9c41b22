<script lang="ts">
  import { count } from '../../kit/text/format';
  import { linesOf } from './rows';
  import RowView from './RowView.svelte';
  import type { Diffed } from './sides';

  const PAGE = 60;

  let { diff, left, right }: Diffed = $props();
  let unfolded = $state.raw<number[]>([]);
  let shown = $state(PAGE);

  const lines = $derived(linesOf(diff.rows, unfolded));

  function unfold(from: number, length: number) {
    unfolded = [...unfolded, from];
    shown += length;
  }
</script>

<ol class="stack rows" aria-label="Aligned steps">
  {#each lines.slice(0, shown) as line (typeof line === 'number' ? line : -line.from)}
    {#if typeof line !== 'number'}
      <li class="more">
        <button class="link" onclick={() => unfold(line.from, line.length)}>
          {count(line.length, 'more step')} alike
        </button>
      </li>
    {:else if diff.rows[line]}
      <RowView row={diff.rows[line]} isFirst={line === diff.first_divergence} {left} {right} />
    {/if}
  {/each}
</ol>
{#if lines.length > shown}
  <button class="button" onclick={() => (shown += 2 * PAGE)}>Show more</button>
{/if}

<style>
  ol {
    gap: 0.2rem;
  }

  .more,
  .button {
    align-self: center;
  }
</style>
