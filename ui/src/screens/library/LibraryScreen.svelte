<script lang="ts">
  import { untrack } from 'svelte';
  import ComparisonRow from '../../features/library/ComparisonRow.svelte';
  import { getLibrary } from '../../features/library/library.svelte';
  import { Ticks } from '../../features/library/ticks.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getLibraryNews, getOverview, getProblems } from '../../kit/state/context';
  import { getDiffs } from '../../run/state/context';
  import FilterBar from './FilterBar.svelte';
  import PickBar from './PickBar.svelte';
  import SearchField from './SearchField.svelte';
  import SelectionBar from './SelectionBar.svelte';

  const diffs = getDiffs();
  const libraryNews = getLibraryNews();
  const { attempt, inBackground } = getProblems();
  const { shelf } = getLibrary();
  const overview = $derived(getOverview());
  const { query } = $derived(shelf);
  const key = $derived(query.key);
  let showsFilters = $state(untrack(() => query.isFiltered));
  let ticks = $state.raw<Ticks | null>(null);

  const examples = $derived(
    overview.examples.filter(({ title, origin, runs }) =>
      [title, origin, ...runs.map(({ setup }) => setup.prompt)]
        .join(' ')
        .toLowerCase()
        .includes(query.words.toLowerCase()),
    ),
  );

  $effect(() => {
    // It reads these in order to run again when they change.
    void [key, libraryNews.runsEnded, libraryNews.changes];
    untrack(() => inBackground(shelf.refresh()));
  });

  // What a new query hides must not be deleted unseen.
  $effect(() => {
    void key;
    untrack(() => ticks && (ticks.ids = []));
  });

  // Picking ends when the screen is left.
  $effect(() => () => (diffs.picked = null));

  /** Filters that are out of sight would seem to have lost runs. */
  function toggleFilters() {
    showsFilters = !showsFilters;
    if (!showsFilters) query.clearFilters();
  }

  function toggleSelecting() {
    ticks = ticks ? null : new Ticks();
    diffs.picked = null;
  }

  function togglePicking() {
    diffs.picked = diffs.picked ? null : [];
    ticks = null;
  }
</script>

<main class="one-column">
  <header class="line">
    <h1 class="screen-title">Library</h1>
    <SearchField bind:value={query.search} />
    <button class="button" aria-expanded={showsFilters} onclick={toggleFilters}>
      <Icon name="filter" />Filter
    </button>
    <button class="button" aria-expanded={ticks !== null} onclick={toggleSelecting}>
      <Icon name="check" />Select
    </button>
    <button class="button" aria-expanded={diffs.picked !== null} onclick={togglePicking}>
      <Icon name="diff" />Diff two runs
    </button>
  </header>
  {#if showsFilters}<FilterBar {query} />{/if}
  {#if diffs.picked}
    <PickBar picked={diffs.picked} oncancel={() => (diffs.picked = null)} />
  {:else if ticks}
    <SelectionBar {ticks} ondone={() => (ticks = null)} />
  {/if}

  <section class="stack" aria-label="Saved comparisons" aria-busy={shelf.isStale}>
    <h2 class="eyebrow">Saved and imported</h2>
    {#if shelf.comparisons?.length}
      <ul class="panel rows">
        {#each shelf.comparisons as comparison (comparison.id)}
          <ComparisonRow {comparison} {shelf} {ticks} />
        {/each}
      </ul>
    {:else if shelf.comparisons}
      <p class="nothing muted" role="status">
        {#if query.words}
          Nothing saved matches “{query.words}”{query.isFiltered ? ' and these filters' : ''}.
        {:else if query.isFiltered}
          Nothing saved matches these filters.
        {:else}
          Nothing yet. Every comparison that you run is saved here, and so is every trace that you
          drop on the window.
        {/if}
      </p>
    {/if}
    {#if shelf.hasMore}
      <button class="button more" onclick={() => attempt(() => shelf.showMore())}>
        Show more
      </button>
    {/if}
  </section>

  {#if examples.length > 0 && !query.isFiltered && !ticks}
    <section class="stack" aria-label="Examples">
      <h2 class="eyebrow">Examples</h2>
      <ul class="panel rows">
        {#each examples as comparison (comparison.id)}
          <ComparisonRow {comparison} />
        {/each}
      </ul>
    </section>
  {/if}
</main>

<style>
  header {
    gap: 0.5rem;
  }

  h1 {
    margin-right: auto;
    padding-right: 1rem;
    white-space: nowrap;
  }

  [aria-expanded='true'] {
    border-color: var(--text);
  }

  /* A quick answer comes before this shows. */
  [aria-busy='true'] {
    opacity: 0.55;
    transition: opacity 0s 0.25s;
  }

  ul {
    overflow: hidden;
  }

  .more {
    align-self: center;
  }
</style>
