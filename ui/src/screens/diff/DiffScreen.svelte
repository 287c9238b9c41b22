<!-- Two runs side by side, with the steps that correspond in one row. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Setup } from '../../api/types';
  import { getLibrary } from '../../features/library/library.svelte';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import { getCall, getLibraryNews, getProblems } from '../../kit/state/context';
  import { Task } from '../../kit/state/task.svelte';
  import { list } from '../../kit/text/format';
  import { getDiffs, getNavigator } from '../../run/state/context';
  import { nameDifferences } from '../../run/story/differences';
  import { isImported } from '../../run/story/imported';
  import DiffRows from './DiffRows.svelte';
  import { summarise } from './rows';
  import SideHead from './SideHead.svelte';
  import { loadDiff, type Diffed } from './sides';

  const call = getCall();
  const diffs = getDiffs();
  const library = getLibrary();
  const libraryNews = getLibraryNews();
  const navigator = getNavigator();
  const { attempt } = getProblems();
  const { pair } = $derived(diffs);

  const loading = new Task<Diffed>();

  $effect(() => {
    // One of the two may have been running, or have got another verdict.
    void libraryNews.runsEnded;
    const { left, right } = pair;
    void untrack(() => loading.run(() => loadDiff(call, left, right)));
  });

  function setupDifferences({ diff: { left, right, differences } }: Diffed): string[] {
    const differs = (part: keyof Setup) => left.setup[part] !== right.setup[part];
    // A trace says too little of its setup for any more to be compared.
    if (isImported(left.setup) || isImported(right.setup))
      return (['prompt', 'model'] as const).filter(differs);
    const basics = (['scenario', 'bot', 'prompt'] as const).filter(differs);
    return [...basics, ...nameDifferences(differences)];
  }

  function pickOthers() {
    diffs.picked = [];
    library.showAll();
  }
</script>

<main class="downward">
  <header class="line">
    <h1 class="screen-title">Diff</h1>
    <p role="status">
      {#if loading.value}
        {const names = $derived(setupDifferences(loading.value))}
        {summarise(loading.value.diff)}
        {#if names.length > 0}<span class="muted">They differ in {list(names)}.</span>{/if}
      {/if}
    </p>
    <button class="button slim" onclick={() => diffs.show(pair.right, pair.left)}>
      Swap sides
    </button>
    <button class="button slim" onclick={pickOthers}>Pick other runs</button>
  </header>
  <TaskStatus task={loading} />
  {#if loading.value}
    {const { left, right } = $derived(loading.value)}
    <div class="fields">
      {#each [left, right] as side (side.letter)}
        <SideHead {side} onopen={() => attempt(() => navigator.showRun(side.lane.run))} />
      {/each}
    </div>
    {#key loading.value}<DiffRows {...loading.value} />{/key}
  {/if}
</main>

<style>
  main {
    gap: var(--gap);
    margin: 0 auto;
    max-width: 76rem;
    padding: 1.25rem 1rem 2rem;
    width: 100%;
  }

  p {
    flex: 1 1 20rem;
    font-size: 1.07rem;
    margin-left: 0.5rem;
  }
</style>
