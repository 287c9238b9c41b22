<!-- What a plan step changed, and in the inspector, every task. -->
<script lang="ts">
  import type { MomentOf } from '../story/moments';
  import { changesOf } from '../story/revision';
  import TaskView from './TaskView.svelte';

  let { moment, brief }: { moment: MomentOf<'plan'>; brief: boolean } = $props();
</script>

{#each changesOf(moment.revision) as { verb, ids } (verb)}
  <p>{verb} <b class="bold">{ids.join(', ')}</b></p>
{/each}
{#if !brief}
  <ul class="rows">
    {#each moment.step.action.tasks as { task, state } (task.id)}
      <li><TaskView {task} {state} /></li>
    {/each}
  </ul>
{/if}

<style>
  li {
    border-top: 1px solid var(--line-strong);
    margin-top: 0.4rem;
    padding-top: 0.3rem;
  }
</style>
