<!-- A lane's result, such as an itinerary, with what this turn changed marked. -->
<script lang="ts">
  import type { Sheet, SheetRow } from '../../api/types';
  import { bySection, markRows } from './changes';
  import CopySheet from './CopySheet.svelte';
  import SheetLine from './SheetLine.svelte';
  import SheetTotal from './SheetTotal.svelte';

  interface Props {
    sheet: Sheet;
    /** As the turn found it. */
    before: Sheet | null;
    onfollow: (row: SheetRow) => void;
  }

  let { sheet, before, onfollow }: Props = $props();
  const { total, budget, notes, text } = $derived(sheet);
</script>

<div class="stack" role="group" aria-label="Result">
  {#each bySection(markRows(before, sheet)) as [heading, rows] (heading)}
    <div>
      {#if heading}<h3 class="eyebrow">{heading}</h3>{/if}
      <ul class={['rows', { labelled: rows.some(({ row }) => row.label) }]}>
        {#each rows as marked, index (index)}
          <SheetLine {marked} onfollow={() => onfollow(marked.row)} />
        {/each}
      </ul>
    </div>
  {/each}
  {#if total !== null}<SheetTotal {total} before={before?.total ?? total} {budget} />{/if}
  <div class="stack under">
    {#if text && sheet.rows.length > 0}{#key text}<CopySheet {text} />{/key}{/if}
    {#each notes as note, index (index)}<p class="small muted">{note}</p>{/each}
  </div>
</div>

<style>
  h3 {
    margin: 0.2rem 0.5rem;
  }

  ul {
    --label-column: 0;
    display: grid;
    gap: 2px;
  }

  .labelled {
    --label-column: 3.6em;
  }

  .under {
    gap: 0.3rem;
    padding-inline: 0.5rem;
  }
</style>
