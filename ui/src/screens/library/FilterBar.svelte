<script lang="ts">
  import { untrack } from 'svelte';
  import { oneAtATime } from '../../api/one-at-a-time';
  import type { Facet, FacetKind } from '../../api/types';
  import { SPANS } from '../../features/library/period';
  import type { Query } from '../../features/library/query.svelte';
  import Select from '../../kit/parts/Select.svelte';
  import { getCall, getLibraryNews, getProblems } from '../../kit/state/context';
  import { capitalised, number } from '../../kit/text/format';
  import { formatTitle } from '../../run/story/trace-formats';

  const KINDS: FacetKind[] = ['source', 'model', 'tool', 'status', 'tag'];

  let { query }: { query: Query } = $props();

  const call = getCall();
  const libraryNews = getLibraryNews();
  const { inBackground } = getProblems();
  let facets = $state.raw<Facet[]>([]);

  const refresh = oneAtATime(async () => {
    facets = await call({ command: 'facets', without_trials: !query.withTrials });
  });

  $effect(() => {
    void [libraryNews.runsEnded, libraryNews.changes, query.withTrials];
    untrack(() => inBackground(refresh()));
  });

  function titleOf(kind: FacetKind, value: string): string {
    if (kind === 'source') return formatTitle(value);
    return kind === 'status' ? capitalised(value) : value;
  }

  function optionsOf(kind: FacetKind) {
    const options = facets
      .filter((facet) => facet.kind === kind)
      .map(({ value, runs }) => ({
        id: value,
        title: `${titleOf(kind, value)} (${number(runs)})`,
      }));
    // What is chosen stays there, even once no run has it.
    const chosen = query.facets[kind];
    if (chosen && !options.some(({ id }) => id === chosen))
      options.push({ id: chosen, title: titleOf(kind, chosen) });
    return [{ id: '', title: `Any ${kind}` }, ...options];
  }
</script>

<div class="filters line" role="group" aria-label="Filters">
  {#each KINDS as kind (kind)}
    <div class={['filter', { set: query.facets[kind] }]}>
      <Select
        label={capitalised(kind)}
        slim
        options={optionsOf(kind)}
        value={query.facets[kind] ?? ''}
        onchoose={(value) => (query.facets[kind] = value || null)}
      />
    </div>
  {/each}
  <div class={['filter', { set: query.period.span !== 'any' }]}>
    <Select label="Date" slim options={SPANS} bind:value={query.period.span} />
  </div>
  {#if query.period.span === 'between'}
    <div class="line small">
      <input class="field" type="date" aria-label="First day" bind:value={query.period.from} />
      and
      <input class="field" type="date" aria-label="Last day" bind:value={query.period.to} />
    </div>
  {/if}
  <label class="choice small"><input type="checkbox" bind:checked={query.starred} />Starred</label>
  <label class="choice small">
    <input type="checkbox" bind:checked={query.withTrials} />With trials
  </label>
  {#if query.isFiltered}
    <button class="link" onclick={() => query.clearFilters()}>Clear filters</button>
  {/if}
</div>

<style>
  .filters {
    gap: 0.5rem;
    margin-top: -0.75rem;
  }

  .filter :global(select) {
    width: 9rem;
  }

  .set {
    --line-strong: var(--text);
  }

  .filter:not(.set) {
    color: var(--muted);
  }

  .field {
    height: 2rem;
    min-height: 0;
    padding: 0 0.55rem;
  }

  .choice {
    gap: 0.4rem;
    margin-inline: 0.25rem;
  }
</style>
