<script lang="ts">
  import TrialResults from '../../features/trials/results/TrialResults.svelte';
  import { getTrials } from '../../features/trials/state/trials.svelte';
  import SetList from './SetList.svelte';

  const trials = getTrials();
</script>

<main class={['one-column', { results: trials.shown }]}>
  {#if trials.shown}
    <TrialResults set={trials.shown} onleave={() => (trials.shown = null)} />
  {:else}
    <SetList />
  {/if}
</main>

<style>
  .results {
    padding-block: 1rem;
  }
</style>
