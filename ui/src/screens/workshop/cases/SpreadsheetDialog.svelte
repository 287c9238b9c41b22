<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { oneAtATime } from '../../../api/one-at-a-time';
  import { refuse } from '../../../api/problem';
  import type { CaseTable, ColumnRole } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import Segments from '../../../kit/parts/Segments.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import { getCall } from '../../../kit/state/context';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { Task } from '../../../kit/state/task.svelte';
  import { count } from '../../../kit/text/format';
  import type { Draft } from '../draft/draft.svelte';
  import { base64Of } from './base64';
  import TablePreview from './TablePreview.svelte';

  const LARGEST_FILE = 5e6;
  const WAYS = [
    { id: 'append', title: 'Add to the cases' },
    { id: 'replace', title: 'Replace the cases' },
  ];

  interface Source {
    pasted: string;
    file: File | null;
    way: string;
    /** `null` leaves them to the engine. */
    roles: ColumnRole[] | null;
  }

  interface Props {
    draft: Draft;
    /** The names of the facts that the judge takes. */
    knownFacts: string[];
    onclose: () => void;
  }

  let { draft, knownFacts, onclose }: Props = $props();

  const call = getCall();
  const kept = untrack(() =>
    keepForm<Source>(`cases ${draft.id}`, { pasted: '', file: null, way: 'append', roles: null }),
  );
  const { form } = kept;
  /** They stay when a choice of roles is refused, so that it can be put right. */
  let columns = $state.raw<CaseTable['columns']>([]);
  let chooser: HTMLInputElement;

  const reading = new Task<CaseTable>();
  const cases = $derived(draft.root.at('cases'));

  const read = oneAtATime(async () => {
    if (!form.file && !form.pasted.trim()) {
      columns = [];
      return reading.reset();
    }
    const content = form.file ?? new Blob([form.pasted]);
    const staying = form.way === 'append' ? cases.items : [];
    const taken_ids = staying.map((item) => item.at('id').text).filter(Boolean);
    await reading.run(async () => {
      if (content.size > LARGEST_FILE)
        refuse('That is too large for a table of cases.', 'Keep only the rows that you need.');
      return call({
        command: 'read_cases',
        base64: await base64Of(content),
        roles: form.roles,
        taken_ids,
        known_facts: knownFacts,
      });
    });
    // Roles that the user has chosen meanwhile are not taken back.
    if (!form.roles || columns.length === 0) columns = reading.value?.columns ?? [];
  });

  onMount(read);

  function take(text: string, chosen: File | null) {
    Object.assign(form, { pasted: text, file: chosen, roles: null });
    chooser.value = '';
    void read();
  }

  function setRole(place: number, role: ColumnRole) {
    // Only facts and skipped columns can be several. The column that had the role swaps with this one.
    const isSingle = role !== 'fact' && role !== 'skip';
    const before = columns[place]?.role ?? 'skip';
    columns = columns.map((column, index) => {
      if (index === place) return { ...column, role };
      return isSingle && column.role === role ? { ...column, role: before } : column;
    });
    form.roles = columns.map((column) => column.role);
    void read();
  }

  async function finish() {
    await read();
    const found = reading.value?.cases ?? [];
    if (found.length === 0)
      refuse('There are no cases to take.', 'Give a table with a column for the prompts.');
    const words = `${form.way === 'append' ? 'Added' : 'Replaced the cases with'} ${count(found.length, 'case')}.`;
    await draft.forms.undoably(words, () => {
      if (form.way === 'replace') cases.set(null);
      cases.append(...found);
    });
  }
</script>

<Dialog
  title="Cases from a spreadsheet"
  subtitle="One case a row, with its prompt, and its right answer or its facts."
  action={{ label: 'Take the cases', run: finish }}
  wide
  steady
  {kept}
  {onclose}
>
  <div class="source">
    <TextArea
      label="Paste the cells"
      code
      rows={3}
      bind:value={() => form.pasted, (text) => take(text, null)}
    />
  </div>
  <div class="line">
    <button type="button" class="button" onclick={() => chooser.click()}>
      <Icon name="folder" />Choose a CSV file…
    </button>
    <input
      type="file"
      accept=".csv,.tsv,.txt,text/csv,text/plain"
      hidden
      bind:this={chooser}
      onchange={() => take('', chooser.files?.[0] ?? null)}
    />
    <code class="grow">{form.file?.name}</code>
    <Segments
      label="What to do with them"
      options={WAYS}
      bind:value={() => form.way, (id) => ((form.way = id), read())}
    />
  </div>
  {#if columns.length > 0}
    <TablePreview {columns} {knownFacts} table={reading.value} onrole={setRole} />
  {/if}
  <TaskStatus task={reading} doing={columns.length === 0 ? 'Reading' : undefined} />
</Dialog>

<style>
  .source :global(.copy) {
    max-height: 7rem;
  }
</style>
