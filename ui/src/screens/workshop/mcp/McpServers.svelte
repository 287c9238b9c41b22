<!-- The user's MCP servers. Adding one starts nothing. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import AddServersDialog from './AddServersDialog.svelte';
  import ServerRow from './ServerRow.svelte';
  import { Servers } from './servers.svelte';

  let { onchange }: { onchange: () => void } = $props();

  let isAdding = $state(false);

  const servers = new Servers(() => onchange());
  void servers.reload();
</script>

<div class="stack">
  <div class="entry">
    <p class="muted">
      An MCP server offers tools that any of your scenarios can name. Nothing is started or
      contacted until you agree to it here.
    </p>
    <button type="button" class="button" aria-haspopup="dialog" onclick={() => (isAdding = true)}>
      <Icon name="plus" />Add servers
    </button>
  </div>
  <div class="notes small" role="status">
    {#each servers.notes as note, index (index)}<p>{note}</p>{/each}
  </div>
  <TaskStatus task={servers.all} />
  {#if servers.all.problem}
    <p><button type="button" class="link" onclick={() => servers.reload()}>Try again</button></p>
  {:else if servers.all.value?.length}
    <ul class="panel rows" aria-label="MCP servers">
      {#each servers.all.value as server (server.name)}<ServerRow {server} {servers} />{/each}
    </ul>
  {/if}
</div>

{#if isAdding}
  <AddServersDialog add={(json) => servers.add(json)} onclose={() => (isAdding = false)} />
{/if}

<style>
  .entry {
    align-items: center;
    column-gap: 1.5rem;
  }

  .notes:has(p) {
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    padding: 0.5rem 0.85rem;
  }
</style>
