<!-- Any JSON value, made readable: a table, a list of fields, or the value itself. -->
<script lang="ts">
  import type { JsonValue } from '../api/types';
  import { fieldsOf, inline, tableOf } from '../text/json';
  import Value from './Value.svelte';
  import ValueTable from './ValueTable.svelte';

  let { value, brief = false }: { value: JsonValue; brief?: boolean } = $props();

  const table = $derived(tableOf(value));
  const fields = $derived(fieldsOf(value));
</script>

{#if table}
  <ValueTable {table} {brief} />
{:else if fields?.length}
  <dl class={{ brief }}>
    {#each fields as [name, field] (name)}
      <div class={{ nested: tableOf(field) ?? fieldsOf(field) }}>
        <dt><code class="muted">{name}</code></dt>
        <dd><Value value={field} {brief} /></dd>
      </div>
    {/each}
  </dl>
{:else}
  <code class="value">{inline(value)}</code>
{/if}

<style>
  .brief {
    column-gap: 0.9em;
    display: flex;
    flex-wrap: wrap;
    font-size: 0.95em;
  }

  .brief div {
    column-gap: 0.4em;
  }

  div {
    align-items: baseline;
    column-gap: 0.7em;
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
  }

  .nested {
    display: block;
    width: 100%;
  }

  /* On a card, a table's own heading says enough. */
  .brief .nested:has(:global(table)) > dt {
    display: none;
  }

  .value {
    font-weight: 600;
  }
</style>
