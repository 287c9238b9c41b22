<!-- Compare's choice of a scenario, and the way from there to the Workshop. -->
<script lang="ts">
  import type { App } from '../../app/frame/app.svelte';
  import { scenarioOptions } from '../../features/setup/scenario-options';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import Select from '../../kit/parts/Select.svelte';

  let { app }: { app: App } = $props();

  const { scenario } = $derived(app.question);

  function create() {
    app.workshop.showShelf();
    app.workshop.isCreating = true;
  }
</script>

<div>
  <Select
    label="Scenario"
    options={scenarioOptions(app.overview?.scenarios ?? [])}
    value={scenario?.id ?? ''}
    onchoose={(id) => app.attempt(() => app.navigator.chooseScenario(id))}
  />
  {#if !app.stage.isOn}
    {#if scenario?.folder}
      <IconButton
        icon="spanner"
        label="Edit in the Workshop"
        onclick={() => app.attempt(() => app.workshop.open(scenario.id))}
      />
    {:else}
      <span><IconButton icon="spanner" label="Bring your own task" onclick={create} /></span>
    {/if}
  {/if}
</div>

<style>
  div {
    align-items: center;
    display: flex;
    gap: 0.15rem;
  }

  /* The prompt needs the room more, and the top bar leads to the Workshop too. */
  @media (width < 1200px) {
    span {
      display: none;
    }
  }
</style>
