<!-- Where a comparison holds the words that were searched for. Each place opens at its step. -->
<script lang="ts">
  import type { Comparison, Hit, Run } from '../../api/types';
  import { getOverview, getProblems } from '../../kit/state/context';
  import { getNavigator } from '../../run/state/context';
  import { runTitles } from '../../run/story/titles';
  import { cutAtWords } from './marks';

  const MOST_SHOWN = 3;

  let { hits, comparison, search }: { hits: Hit[]; comparison: Comparison; search: string } =
    $props();
  const navigator = getNavigator();
  const { attempt } = getProblems();

  const overview = $derived(getOverview());

  // The lanes of a comparison share its title and its prompt, so they would say the same.
  const distinct = $derived(
    hits.filter((hit, index) => hits.findIndex(({ excerpt }) => excerpt === hit.excerpt) === index),
  );
  const inSteps = $derived(distinct.filter(({ path }) => path !== null));
  const shown = $derived(inSteps.length > 0 ? inSteps.slice(0, MOST_SHOWN) : distinct.slice(0, 1));

  function placeOf({ name }: Hit, run: Run): string {
    const lanes = comparison.runs.filter(({ setup }) => setup.turn === run.setup.turn);
    const lane = lanes.length > 1 && name && runTitles(lanes, overview.bots)[lanes.indexOf(run)];
    return [lane, name].filter(Boolean).join(' · ') || 'The run';
  }
</script>

<div role="group" aria-label="Found in">
  {#each shown as hit, index (index)}
    {const run = $derived(comparison.runs.find(({ id }) => id === hit.run))}
    {#if run}
      <button class="small" onclick={() => attempt(() => navigator.showHit(run, hit.path, search))}>
        <span class="place muted one-line">{placeOf(hit, run)}</span>
        <span class="one-line">
          {#each cutAtWords(hit.excerpt, search) as piece, place (place)}
            {#if place % 2}<mark>{piece}</mark>{:else}{piece}{/if}
          {/each}
        </span>
      </button>
    {/if}
  {/each}
</div>

<style>
  div {
    border-left: 2px solid var(--line);
    flex: 1 1 100%;
    min-width: 0;
    position: relative;
  }

  button {
    border-radius: 0 var(--radius) var(--radius) 0;
    display: flex;
    gap: 0.75rem;
    outline-offset: -2px;
    padding: 0.2rem 0.6rem;
    text-align: left;
    width: 100%;
  }

  button:hover {
    background: var(--well);
  }

  .place {
    flex: 0 0 min(12rem, 25%);
  }

  mark {
    background: var(--line);
    border-radius: 0.2rem;
    color: inherit;
    font-weight: 680;
  }
</style>
