<script lang="ts">
  import { count } from '../text/format';
  import { inline, type Table } from '../text/json';

  /** A brief table is a glimpse that fits on a card. */
  let { table, brief }: { table: Table; brief: boolean } = $props();

  const rows = $derived(table.rows.slice(0, brief ? 3 : 200));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div
  class={{ brief }}
  tabindex={brief ? undefined : 0}
  data-scrolls={brief ? undefined : 'sideways'}
>
  <table>
    <thead>
      <tr>
        {#each table.columns as column (column)}<th>{column}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, rowNumber (rowNumber)}
        <tr>
          {#each row as cell, column (column)}
            <td class={{ number: typeof cell === 'number' }}>
              {cell === undefined ? '' : inline(cell)}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
{#if rows.length < table.rows.length}
  <p class="small muted">and {count(table.rows.length - rows.length, 'more row')}</p>
{/if}

<style>
  div {
    overflow-x: auto;
  }

  .brief {
    mask-image: linear-gradient(to left, transparent, black 2rem);
    overflow: hidden;
  }

  table {
    border-collapse: collapse;
    font-size: var(--small);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  th,
  td {
    padding: 0.15em 0.9em 0.15em 0;
    text-align: left;
  }

  th {
    border-bottom: 1px solid var(--line-strong);
    color: var(--muted);
    font-weight: 560;
  }

  .number {
    text-align: right;
  }
</style>
