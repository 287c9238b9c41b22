<!-- The Workshop's first page: the user's scenarios, and their MCP servers. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getProblems } from '../../../kit/state/context';
  import McpServers from '../mcp/McpServers.svelte';
  import { getWorkshop } from '../state/workshop.svelte';
  import AddFolderDialog from './AddFolderDialog.svelte';
  import FirstSteps from './FirstSteps.svelte';
  import NewDialog from './NewDialog.svelte';
  import ScenarioRow from './ScenarioRow.svelte';

  const workshop = getWorkshop();
  const { inBackground } = getProblems();
  let isAdding = $state(false);

  const { shelf, listed } = $derived(workshop);

  const refresh = () => inBackground(workshop.publish());

  onMount(refresh);
</script>

<main class="one-column">
  <header class="line">
    <div class="stack">
      <h1 class="screen-title">Workshop</h1>
      <p class="muted">Should your task be an agent? Bring it here, and let the lanes try.</p>
    </div>
    <button class="button" aria-haspopup="dialog" onclick={() => (isAdding = true)}>
      <Icon name="folder" />Add a folder
    </button>
    <button
      class="button primary"
      aria-haspopup="dialog"
      onclick={() => (workshop.isCreating = true)}
    >
      <Icon name="plus" />New scenario
    </button>
  </header>

  {#if shelf}
    <section class="stack">
      <h2 class="eyebrow">Your scenarios</h2>
      {#if listed.length > 0}
        <ul class="panel rows" aria-label="Your scenarios">
          {#each listed as scenario (scenario.id)}<ScenarioRow {scenario} />{/each}
        </ul>
      {:else}
        <FirstSteps />
      {/if}
    </section>

    <section class="stack">
      <h2 class="eyebrow">MCP servers</h2>
      <McpServers onchange={refresh} />
    </section>

    {#if workshop.isCreating}
      <NewDialog usualParent={shelf.usual_parent} onclose={() => (workshop.isCreating = false)} />
    {/if}
  {/if}
</main>

{#if isAdding}<AddFolderDialog onclose={() => (isAdding = false)} />{/if}

<style>
  header {
    align-items: start;
  }

  header > div {
    flex: 1 1 20rem;
  }
</style>
