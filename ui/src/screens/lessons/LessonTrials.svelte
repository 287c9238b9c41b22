<!-- The bundled trials, where a lesson's page shows them in place of a run. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { TrialSets } from '../../api/types';
  import TrialResults from '../../features/trials/results/TrialResults.svelte';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import { getCall } from '../../kit/state/context';
  import { Task } from '../../kit/state/task.svelte';

  const call = getCall();

  const sets = new Task<TrialSets>();
  const recorded = $derived(sets.value?.recorded[0]);

  onMount(() => void sets.run(() => call({ command: 'trial_sets' })));
</script>

<main class="grow">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div tabindex="0" role="group" aria-label="Recorded trials" data-scrolls>
    <TaskStatus task={sets} />
    {#if recorded}
      <TrialResults set={recorded.id} />
    {:else if sets.value}
      <p class="muted">This copy of Passlight has no recorded trials.</p>
    {/if}
  </div>
</main>

<style>
  div {
    outline-offset: -2px;
    padding: 1.25rem 1rem;
  }

  /* The charts scroll by themselves, so that the lesson's buttons stay in view. */
  @media (width >= 900px) {
    main {
      contain: size;
    }

    div {
      height: 100%;
      overflow-y: auto;
    }
  }
</style>
