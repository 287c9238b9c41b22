<!-- What a fork on screen has changed, and the way to the family of any lane that has one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Run } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import {
    getCall,
    getHost,
    getLibraryNews,
    getOverview,
    getProblems,
  } from '../../../kit/state/context';
  import { Task } from '../../../kit/state/task.svelte';
  import { count } from '../../../kit/text/format';
  import { getDiffs, getNavigator, getViewer } from '../../state/context';
  import { describeFork } from '../../story/forks';
  import { runTitles } from '../../story/titles';
  import { parentIn } from './family';
  import FamilyMenu from './FamilyMenu.svelte';

  const call = getCall();
  const diffs = getDiffs();
  const libraryNews = getLibraryNews();
  const navigator = getNavigator();
  const viewer = getViewer();
  const { attempt } = getProblems();
  const { isReadOnly } = getHost();
  const overview = $derived(getOverview());
  const runs = $derived(viewer.lanes.map(({ run }) => run));
  const ids = $derived(runs.map(({ id }) => id).join(' '));
  const titles = $derived(runTitles(runs, overview.bots));
  const families = new Task<Record<string, Run[]>>();
  const forks = (run: Run) => families.value?.[run.id]?.filter(({ setup }) => setup.parent) ?? [];

  async function fetchFamilies() {
    const withFamily = async ({ id }: Run) => [id, await call({ command: 'family', run: id })];
    return Object.fromEntries(await Promise.all(runs.map(withFamily)));
  }

  $effect(() => {
    // Not at every change of a run's totals, but for other runs, and whenever a relative may have ended.
    void [ids, libraryNews.runsEnded];
    void untrack(() => families.run(fetchFamilies));
  });
</script>

{#if runs.some((run) => run.setup.parent || forks(run).length > 0)}
  <section class="line small" aria-label="Family">
    {#each runs as run, index (run.id)}
      {const family = $derived(families.value?.[run.id])}
      {const parent = $derived(family && parentIn(family, run))}
      {#if run.setup.parent}
        <span class="tag"><Icon name="fork" /> Fork</span>
        <strong>{describeFork(run.setup, overview)}</strong>
        {#if run.setup.parent.scenario_has_changed}
          <span>
            <Icon name="warning" /> The scenario has changed since the parent ran, so other steps may
            differ too.
          </span>
        {/if}
        <span class="grow"></span>
        {#if parent}
          {const key = $derived(run.setup.parent.step ?? undefined)}
          <button
            class="button slim quiet"
            onclick={() => attempt(() => navigator.showRun(parent, key))}
          >
            <Icon name="link" />Open the parent
          </button>
          {#if !isReadOnly}<button
              class="button slim quiet"
              onclick={() => diffs.show(parent.id, run.id)}
            >
              <Icon name="diff" />Diff with the parent
            </button>{/if}
        {:else if family}
          <span class="muted">
            Its parent {isReadOnly ? 'is not in this page' : 'has been deleted'}.
          </span>
        {/if}
        {#if family && family.length > 1}
          <FamilyMenu {run} {family} label="Family of {family.length}" edge="right" />
        {/if}
      {:else if family && forks(run).length > 0}
        {const label = $derived(`${titles[index]}: ${count(forks(run).length, 'fork')}`)}
        <FamilyMenu {run} {family} {label} edge="left" />
      {/if}
    {/each}
  </section>
{/if}

<style>
  strong {
    font-size: 1rem;
    font-weight: 620;
  }
</style>
