<script lang="ts">
  import { untrack } from 'svelte';
  import { oneAtATime } from '../../api/one-at-a-time';
  import type { App } from '../../app/frame/app.svelte';
  import { subjectOfMany } from '../../features/exporting/subject';
  import type { Ticks } from '../../features/library/ticks.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import { number } from '../../kit/text/format';
  import DeleteManyDialog from './DeleteManyDialog.svelte';
  import StickyBar from './StickyBar.svelte';

  let { app, ticks, ondone }: { app: App; ticks: Ticks; ondone: () => void } = $props();
  let isDeleting = $state(false);

  const { query } = $derived(app.shelf);
  const isEmpty = $derived(ticks.ids.length === 0);

  async function selectAll() {
    const { key } = query;
    const ids = await app.shelf.matching();
    if (key === query.key) ticks.ids = ids;
  }

  /** A row that has left the list, as by losing its tag, leaves the selection too. */
  const dropHidden = oneAtATime(async () => {
    const selection = ticks;
    if (selection?.ids.length) selection.keepOnly(await app.shelf.matching());
  });

  $effect(() => {
    // It reads the list in order to run again when that changes.
    void app.shelf.comparisons;
    untrack(() => app.inBackground(dropHidden()));
  });

  /** Another tab or the command line may have changed a row, and that sends no news. */
  const withListed = (action: () => void) =>
    app.attempt(async () => {
      await Promise.all([app.shelf.refresh(), dropHidden()]);
      if (ticks?.ids.length) action();
    });
</script>

<StickyBar label="Selection">
  <b role="status">{isEmpty ? 'None' : number(ticks.ids.length)} selected</b>
  <p class="line">
    <button class="link" onclick={() => app.attempt(selectAll)}>
      {query.words || query.isFiltered ? 'Select all that match' : 'Select all'}
    </button>
    {#if !isEmpty}<button class="link" onclick={() => (ticks.ids = [])}>Select none</button>{/if}
  </p>
  <button
    class="button slim"
    disabled={isEmpty}
    onclick={() => withListed(() => (app.exporting = subjectOfMany(ticks.ids)))}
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

{#if isDeleting}<DeleteManyDialog {app} {ticks} onclose={() => (isDeleting = false)} />{/if}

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
