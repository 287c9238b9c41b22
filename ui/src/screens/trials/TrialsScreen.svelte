<script lang="ts">
  import type { App } from '../../app/frame/app.svelte';
  import TrialResults from '../../features/trials/results/TrialResults.svelte';
  import SetList from './SetList.svelte';

  let { app }: { app: App } = $props();

  const { trials } = $derived(app);
</script>

<main class={['one-column', { results: trials.shown }]}>
  {#if trials.shown}
    <TrialResults {app} set={trials.shown} onleave={() => (trials.shown = null)} />
  {:else}
    <SetList {app} />
  {/if}
</main>

<style>
  .results {
    padding-block: 1rem;
  }
</style>
