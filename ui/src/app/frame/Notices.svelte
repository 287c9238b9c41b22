<!-- Troubles that concern the whole app, under the top bar of every screen. -->
<script lang="ts">
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { getCatalog, getProblems, getTeaching } from '../../kit/state/context';

  const catalog = getCatalog();
  const problems = getProblems();
  const teaching = getTeaching();

  let dismissed = $state.raw<string[]>([]);
  const warnings = $derived(
    catalog.overview?.warnings.filter(({ cause }) => !dismissed.includes(cause)) ?? [],
  );
</script>

{#if problems.outage}
  <div role="alert"><ProblemNote problem={problems.outage} boxed /></div>
{:else if problems.current}
  <div role="alert">
    <ProblemNote problem={problems.current} boxed ondismiss={() => (problems.current = null)} />
  </div>
{/if}
<!-- These concern the speaker's files, and can wait until the talk is over. -->
{#each teaching.isPresenting ? [] : warnings as problem, index (index)}
  <div role="status">
    <ProblemNote {problem} boxed ondismiss={() => (dismissed = [...dismissed, problem.cause])} />
  </div>
{/each}

<style>
  div {
    margin: var(--gap) 1rem 0;
  }
</style>
