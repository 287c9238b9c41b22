<!-- The trace's own records of a moment, with whatever Passlight did not understand. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Hash, JsonValue } from '../../api/types';
  import MoreLink from '../../kit/parts/MoreLink.svelte';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import { getCall } from '../../kit/state/context';
  import { Task } from '../../kit/state/task.svelte';
  import JsonText from '../../kit/values/JsonText.svelte';

  let { run, hashes }: { run: string; hashes: Hash[] } = $props();

  const call = getCall();
  let shown = $state(10);

  const records = new Task<JsonValue[]>();

  $effect(() => {
    const wanted = { run, hashes: hashes.slice(0, shown) };
    void untrack(() => records.run(() => call({ command: 'raw', ...wanted })));
  });
</script>

<p class="small muted">What the trace itself says, less what the other tabs show.</p>
<TaskStatus task={records} />
{#each records.value ?? [] as record, index (index)}
  <div class="stack"><JsonText value={record} /></div>
{/each}
{#if records.value}<MoreLink total={hashes.length} noun="record" bind:shown />{/if}

<style>
  div {
    border-top: 1px solid var(--line);
    padding-top: 0.5rem;
  }
</style>
