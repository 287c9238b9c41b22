<!-- Troubles that concern the whole app, under the top bar of every screen. -->
<script lang="ts">
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import type { App } from './app.svelte';

  let { app }: { app: App } = $props();

  let dismissed = $state.raw<string[]>([]);
  const warnings = $derived(
    app.overview?.warnings.filter(({ cause }) => !dismissed.includes(cause)) ?? [],
  );
</script>

{#if app.outage}
  <div role="alert"><ProblemNote problem={app.outage} boxed /></div>
{:else if app.problem}
  <div role="alert">
    <ProblemNote problem={app.problem} boxed ondismiss={() => (app.problem = null)} />
  </div>
{/if}
<!-- These concern the speaker's files, and can wait until the talk is over. -->
{#each app.stage.isOn ? [] : warnings as problem, index (index)}
  <div role="status">
    <ProblemNote {problem} boxed ondismiss={() => (dismissed = [...dismissed, problem.cause])} />
  </div>
{/each}

<style>
  div {
    margin: var(--gap) 1rem 0;
  }
</style>
