<!-- The cases that a table would give, under the role of each of its columns. -->
<script lang="ts">
  import type { CaseColumn, CaseTable, ColumnRole } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import Select from '../../../kit/parts/Select.svelte';
  import { count, list } from '../../../kit/text/format';
  import { inline, inWords } from '../../../kit/text/json';
  import { valueAt } from '../draft/edits';

  const ROWS_SHOWN = 5;
  const ROLES: { id: ColumnRole; title: string }[] = [
    { id: 'prompt', title: 'The prompt' },
    { id: 'answer', title: 'The right answer' },
    { id: 'fact', title: 'A fact' },
    { id: 'title', title: 'The title' },
    { id: 'id', title: 'The id' },
    { id: 'skip', title: 'Left out' },
  ];
  const PARTS = {
    id: 'Id',
    title: 'Title',
    prompt: 'Prompt',
    facts: 'Facts',
    answer: 'Right answer',
  };

  interface Props {
    columns: CaseColumn[];
    /** `null` if it cannot be read with these roles. */
    table: CaseTable | null;
    /** The names of the facts that the judge takes. */
    knownFacts: string[];
    onrole: (place: number, role: ColumnRole) => void;
  }

  let { columns, table, knownFacts, onrole }: Props = $props();

  const rows = $derived(table?.cases.slice(0, ROWS_SHOWN) ?? []);
  const parts = $derived(
    Object.entries(PARTS).filter(([key]) => rows.some((row) => valueAt(row, [key]) !== null)),
  );
  const keys = $derived([['answer'], ...knownFacts.map((name) => ['facts', name])]);
  const unjudged = $derived(
    table?.cases.filter((row) => keys.every((key) => valueAt(row, key) === null)).length ?? 0,
  );
</script>

<fieldset class="titled">
  <legend class="small"><b>What each column is</b></legend>
  <div class="fields wrapping">
    {#each columns as { heading, role, sample }, place (place)}
      <div>
        <Select
          label={heading || `Column ${place + 1}`}
          inForm
          options={ROLES}
          value={role}
          onchoose={(id) => onrole(place, id)}
        />
        <p class="small muted one-line" title={sample}>{sample}</p>
      </div>
    {/each}
  </div>
</fieldset>

{#if table}
  {#if unjudged > 0}
    <p role="note">
      <Icon name="warning" />
      <b>Nothing can judge {count(unjudged, 'case')}.</b>
      A case needs a right answer{#if knownFacts.length > 0}, or the facts that the judge takes: {list(
          knownFacts,
        )}{/if}. Check what each column is, and that no cell is empty.
    </p>
  {/if}
  <table class="small">
    <caption>
      <b>{count(table.cases.length, 'case')}</b>{#if table.cases.length > ROWS_SHOWN}, of which
        these are the first{/if}
    </caption>
    <thead>
      <tr>
        {#each parts as [key, title] (key)}<th class="muted">{title}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, place (place)}
        <tr>
          {#each parts as [key] (key)}
            <td class={key}>{(key === 'facts' ? inWords : inline)(valueAt(row, [key]) ?? '')}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if table.notes.length > 0}
    <ul class="small muted" aria-label="Notes">
      {#each table.notes as note, place (place)}<li>{note}</li>{/each}
    </ul>
  {/if}
{/if}

<style>
  table {
    overflow-wrap: break-word;
  }

  caption,
  th {
    text-align: left;
  }

  b,
  th {
    font-weight: 620;
  }

  th,
  td {
    border-bottom: 1px solid var(--line);
    padding: 0.25rem 1rem 0.25rem 0;
    vertical-align: top;
  }

  .prompt,
  .facts {
    overflow-wrap: anywhere;
  }

  ul {
    padding-left: 1.1rem;
  }
</style>
