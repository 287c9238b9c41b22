<script lang="ts">
  import type { PriceRow } from '../../../api/types';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import { day, isFree, rate } from '../../../kit/text/money';

  interface Props {
    rows: PriceRow[];
    onedit: (row: PriceRow) => void;
    onremove: (row: PriceRow) => void;
  }

  let { rows, onedit, onremove }: Props = $props();
  const servers = $derived([...new Set(rows.map(({ server }) => server))]);
</script>

<div class="panel">
  <table class="tabular" aria-label="Prices">
    {#each servers as server (server)}
      <tbody>
        <tr class="heads">
          <th scope="rowgroup">{server}</th>
          {#each ['Input', 'Cached', 'Output', 'As of'] as column (column)}
            <th scope="col" class="small muted">{column}</th>
          {/each}
          <td></td>
        </tr>
        {#each rows.filter((row) => row.server === server) as row, index (index)}
          {const { input, cached_input, output, date } = $derived(row.price)}
          <tr>
            <th scope="row">
              {row.model === '*' ? 'Every model' : row.model}
              {#if row.edited}<span class="tag">Yours</span>{/if}
            </th>
            {#if isFree(row.price)}
              <td>free</td>
              <td></td>
              <td>free</td>
            {:else}
              <td>{rate(input)}</td>
              <td>{cached_input === null ? '' : rate(cached_input)}</td>
              <td>{rate(output)}</td>
            {/if}
            <td class="small muted">{date && day(date)}</td>
            <td class="actions">
              {#if row.edited}
                <IconButton icon="bin" label="Remove" onclick={() => onremove(row)} />
              {/if}
              <IconButton icon="rename" label="Edit" onclick={() => onedit(row)} />
            </td>
          </tr>
        {/each}
      </tbody>
    {/each}
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }

  table {
    width: 100%;
  }

  tbody + tbody {
    border-top: 1px solid var(--line);
  }

  th,
  td {
    font-weight: inherit;
    padding: 0 0 0 1.1rem;
    text-align: right;
    white-space: nowrap;
  }

  th:first-child {
    font-variant-numeric: normal;
    min-width: 11rem;
    text-align: left;
    white-space: normal;
  }

  .heads th {
    padding-top: 0.75rem;
  }

  .heads th:first-child {
    font-weight: 640;
  }

  .actions {
    padding: 0 0.5rem;
    width: 6.2rem;
  }
</style>
