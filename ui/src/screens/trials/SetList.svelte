<script lang="ts">
  import { getTrials } from '../../features/trials/state/trials.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { getProblems, getTeaching } from '../../kit/state/context';
  import SetRow from './SetRow.svelte';

  const problems = getProblems();
  const teaching = getTeaching();
  const trials = getTrials();
  const { value: sets, problem } = $derived(trials.sets);

  $effect(() =>
    trials.sets.follow(
      () => [trials.changesTo(), problems.outage],
      ({ saved }) => saved.some(({ is_running }) => is_running),
    ),
  );
</script>

<header>
  <div class="stack">
    <h1 class="screen-title">Trials</h1>
    <p class="muted">
      One run is an anecdote. Run the same lanes many times, and see how often each is right.
    </p>
  </div>
  {#if !teaching.isPresenting}
    <button class="button primary" aria-haspopup="dialog" onclick={() => trials.setUp()}>
      <Icon name="plus" />New trials…
    </button>
  {/if}
</header>
{#if problem && !problems.outage}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}

{#if sets}
  <section class="stack" aria-label="Your trials">
    <h2 class="eyebrow">Your trials</h2>
    {#if sets.saved.length > 0}
      <ul class="panel rows">
        {#each sets.saved as set (set.id)}<SetRow {set} />{/each}
      </ul>
    {:else}
      <p class="nothing muted">None yet. Every set that you start is saved here.</p>
    {/if}
  </section>
  {#if sets.recorded.length > 0}
    <section class="stack" aria-label="Recorded trials">
      <h2 class="eyebrow">Recorded beforehand</h2>
      <ul class="panel rows">
        {#each sets.recorded as set (set.id)}<SetRow {set} isRecorded />{/each}
      </ul>
    </section>
  {/if}
{/if}

<style>
  header {
    align-items: start;
    display: flex;
    gap: 1.5rem;
    justify-content: space-between;
  }

  ul {
    overflow: hidden;
  }
</style>
