<!-- All that a plan says about one task. -->
<script lang="ts">
  import type { Task } from '../../api/types';
  import CallText from '../../kit/values/CallText.svelte';
  import Name from '../../kit/values/Name.svelte';
  import Value from '../../kit/values/Value.svelte';
  import { workerName } from './worker';

  let { task, state }: { task: Task; state?: string } = $props();

  const { id, output, priority, needs, worker, inputs } = $derived(task);
  const facts = $derived([state, `priority ${priority}`].filter(Boolean).join(' · '));
</script>

<div class="smallish">
  <p class="first-line">
    <b class="heavy"><Name name={id} /></b> <span class="small muted">{facts}</span>
  </p>
  <p>{output}</p>
  {#if worker.kind === 'tool'}
    <CallText name={worker.tool} given={inputs} />
  {:else}
    <p class="small">{workerName(worker)}</p>
    <p class="small muted">Tools: {worker.tools.join(', ') || 'none'}</p>
    {#if Object.keys(inputs).length > 0}<Value value={inputs} />{/if}
  {/if}
  {#if needs.length > 0}<p class="small muted">Needs: {needs.join(', ')}</p>{/if}
</div>

<style>
  .first-line {
    align-items: baseline;
    display: flex;
    gap: 0.5rem;
    justify-content: space-between;
  }

  span {
    flex: none;
  }
</style>
