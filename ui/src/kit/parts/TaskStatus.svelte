<!-- The wait for a task, with a way to give up, or else its problem. -->
<script lang="ts">
  import type { Task } from '../state/task.svelte';
  import ProblemNote from './ProblemNote.svelte';
  import ProgressBar from './ProgressBar.svelte';

  /** Without `doing`, the task is too short to show a wait for. */
  let { task, doing }: { task: Task<unknown>; doing?: string } = $props();
</script>

{#if task.busy && doing}
  <div class="stack">
    <p class="line small">
      <span class="muted" role="status">{doing}…</span>
      <button type="button" class="link" onclick={() => task.reset()}>Stop waiting</button>
    </p>
    <ProgressBar label={doing} />
  </div>
{:else if task.problem}
  <div role="alert"><ProblemNote problem={task.problem} boxed /></div>
{/if}
