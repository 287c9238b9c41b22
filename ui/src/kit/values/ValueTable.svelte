<script lang="ts">
  import { clipped, count } from '../text/format';
  import { inline, type Table } from '../text/json';
  import { glimpse, upright } from './fit-table';
  import Marked from './Marked.svelte';

  let { table, brief }: { table: Table; brief: boolean } = $props();

  const { columns, rows } = $derived(brief ? glimpse(table) : upright(table));
  const mostRows = $derived(brief ? 3 : 200);
  const longestCell = $derived(brief ? 60 : 1000);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div class={{ brief }} tabindex={brief ? undefined : 0} data-scrolls="sideways">
  <table>
    <thead>
      <tr>
        {#each columns as name, column (column)}<th>{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows.slice(0, mostRows) as row, rowNumber (rowNumber)}
        <tr>
          {#each row as cell, column (column)}
            <td><Marked text={cell === undefined ? '' : clipped(inline(cell), longestCell)} /></td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
{#if rows.length > mostRows}
  <p class="small muted">and {count(rows.length - mostRows, 'more row')}</p>
{/if}

<style>
  div {
    overflow-x: auto;
  }

  .brief {
    overflow: hidden;
  }

  table {
    font-size: var(--small);
    overflow-wrap: normal;
    width: 100%;
  }

  th,
  td {
    padding: 0.12em 0 0.12em 0.5em;
    text-align: right;
    vertical-align: top;
  }

  tr > :first-child {
    padding-left: 0;
    text-align: left;
  }

  th {
    border-bottom: 1px solid var(--line-strong);
    color: var(--muted);
    font-weight: 560;
  }
</style>
