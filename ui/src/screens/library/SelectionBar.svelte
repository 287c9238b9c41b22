<script lang="ts">
  import { untrack } from 'svelte';
  import { oneAtATime } from '../../api/one-at-a-time';
  import { getExporter } from '../../features/exporting/exporter.svelte';
  import { subjectOfMany } from '../../features/exporting/subject';
  import { getLibrary } from '../../features/library/library.svelte';
  import type { Ticks } from '../../features/library/ticks.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getProblems } from '../../kit/state/context';
  import { number } from '../../kit/text/format';
  import DeleteManyDialog from './DeleteManyDialog.svelte';
  import StickyBar from './StickyBar.svelte';

  let { ticks, ondone }: { ticks: Ticks; ondone: () => void } = $props();

  const exporter = getExporter();
  const { attempt, inBackground } = getProblems();
  const { shelf } = getLibrary();
  let isDeleting = $state(false);

  const { query } = $derived(shelf);
  const isEmpty = $derived(ticks.ids.length === 0);

  async function selectAll() {
    const { key } = query;
    const ids = await shelf.matching();
    if (key === query.key) ticks.ids = ids;
  }

  /** A row that has left the list, as by losing its tag, leaves the selection too. */
  const dropHidden = oneAtATime(async () => {
    const selection = ticks;
    if (selection?.ids.length) selection.keepOnly(await shelf.matching());
  });

  $effect(() => {
    // It reads the list in order to run again when that changes.
    void shelf.comparisons;
    untrack(() => inBackground(dropHidden()));
  });

  /** Another tab or the command line may have changed a row, and that sends no news. */
  const withListed = (action: () => void) =>
    attempt(async () => {
      await Promise.all([shelf.refresh(), dropHidden()]);
      if (ticks?.ids.length) action();
    });
</script>

<StickyBar label="Selection">
  <b role="status">{isEmpty ? 'None' : number(ticks.ids.length)} selected</b>
  <p class="line">
    <button class="link" onclick={() => attempt(selectAll)}>
      {query.words || query.isFiltered ? 'Select all that match' : 'Select all'}
    </button>
    {#if !isEmpty}<button class="link" onclick={() => (ticks.ids = [])}>Select none</button>{/if}
  </p>
  <button
    class="button slim"
    disabled={isEmpty}
    onclick={() => withListed(() => (exporter.subject = subjectOfMany(ticks.ids)))}
  >
    <Icon name="export" />Export
  </button>
  <button
    class="button slim"
    disabled={isEmpty}
    onclick={() => withListed(() => (isDeleting = true))}
  >
    <Icon name="bin" />Delete
  </button>
  <button class="button slim primary" onclick={ondone}>Done</button>
</StickyBar>

{#if isDeleting}<DeleteManyDialog {ticks} onclose={() => (isDeleting = false)} />{/if}

<style>
  b {
    font-weight: 620;
    white-space: nowrap;
  }

  p {
    column-gap: 1rem;
    flex: 1;
    margin-left: 0.5rem;
  }
</style>
