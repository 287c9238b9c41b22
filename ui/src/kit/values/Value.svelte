<!-- Any JSON value, made readable: a table, a list of fields, or the value itself. -->
<script lang="ts">
  import type { JsonValue } from '../../api/types';
  import { count } from '../text/format';
  import { withoutImages } from '../text/images';
  import { fieldsOf, hasLines, inline, tableOf, type Field } from '../text/json';
  import { isPatch, readPatch } from '../text/patch';
  import FileText from './FileText.svelte';
  import { isWordy } from './fit-table';
  import LongText from './LongText.svelte';
  import Marked from './Marked.svelte';
  import Name from './Name.svelte';
  import Patch from './Patch.svelte';
  import { testReportOf } from './results';
  import TestResults from './TestResults.svelte';
  import Value from './Value.svelte';
  import ValueTable from './ValueTable.svelte';

  /** A longer text is prose, such as a page that was fetched. */
  const LONGEST_VALUE = 80;
  const LONGEST_LIST = 400;
  const FIELDS_ON_A_CARD = 12;

  let { value, brief = false }: { value: JsonValue; brief?: boolean } = $props();

  const report = $derived(testReportOf(value));
  const table = $derived(tableOf(value));
  const records = $derived(
    Array.isArray(value) && table && !brief && isWordy(table)
      ? value.map((record, index): Field => [`#${index + 1}`, record])
      : null,
  );
  const fields = $derived(records ?? fieldsOf(value));
  let unfolded = $state(100);
  const most = $derived(brief ? FIELDS_ON_A_CARD : unfolded);
</script>

{#if report}
  <TestResults {report} {brief} />
{:else if typeof value === 'string' && isPatch(value)}
  <Patch lines={readPatch(withoutImages(value))} {brief} />
{:else if hasLines(value)}
  <FileText text={inline(value)} {brief} />
{:else if table && !records}
  <ValueTable {table} {brief} />
{:else if fields?.length}
  <dl class={{ brief }}>
    {#each fields.slice(0, most) as [name, field] (name)}
      {const isObject = $derived(fieldsOf(field) !== null)}
      <div class={{ nested: isObject || (tableOf(field) ?? hasLines(field)) }}>
        <dt><code class="muted"><Name {name} /></code></dt>
        <dd class={{ inner: isObject }}><Value value={field} {brief} /></dd>
      </div>
    {/each}
  </dl>
  {#if fields.length > most}
    {const more = $derived(count(fields.length - most, records ? 'more row' : 'more field'))}
    {#if brief}<p class="small muted">{more}</p>{:else}
      <button class="link" onclick={() => (unfolded *= 4)}>{more}</button>
    {/if}
  {/if}
{:else}
  {const text = $derived(inline(value))}
  {#if text.length > (typeof value === 'string' ? LONGEST_VALUE : LONGEST_LIST)}
    <LongText {text} {brief} />
  {:else}
    <code class="semibold"><Marked {text} /></code>
  {/if}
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
    min-width: 0;
    width: 100%;
  }

  .inner {
    border-left: 1px solid var(--line-strong);
    margin-left: 0.15em;
    padding-left: 0.6em;
  }

  /* On a card, a table's own heading says enough. */
  .brief .nested:has(> dd > :global(div > table)) > dt {
    display: none;
  }
</style>
