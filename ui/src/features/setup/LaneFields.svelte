<!-- Each lane's own model, temperature and seed. Folded, since a fair comparison has none. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { abilitiesOf } from '../../api/abilities';
  import type { ModelAddress } from '../../api/types';
  import TextField from '../../kit/parts/TextField.svelte';
  import { getOverview } from '../../kit/state/context';
  import ModelSelect from '../../run/models/ModelSelect.svelte';
  import { laneTitles } from '../../run/story/titles';
  import { hasOwnValues, type LaneForm } from './settings-form';

  let { models, lanes = $bindable() }: { models: ModelAddress[]; lanes: LaneForm[] } = $props();

  const overview = $derived(getOverview());
  let open = $state(untrack(() => lanes.some(hasOwnValues)));
  const titles = $derived(laneTitles(lanes, overview.bots));

  function makeAlike() {
    for (const lane of lanes) Object.assign(lane, { model: null, temperature: '', seed: '' });
  }
</script>

<details bind:open>
  <summary>Give a lane its own model, temperature or seed</summary>
  <div class="stack">
    {#each lanes as lane, index (index)}
      {const title = $derived(titles[index])}
      {#if abilitiesOf(lane.bot).needs_model}
        <div class="lane" role="group" aria-label={title}>
          <strong>{title}</strong>
          <ModelSelect
            {models}
            value={lane.model}
            none="As above"
            onchoose={(model) => (lane.model = model)}
          />
          <TextField label="Temperature" placeholder="As above" bind:value={lane.temperature} />
          <TextField label="Seed" placeholder="As above" bind:value={lane.seed} />
        </div>
      {/if}
    {/each}
    {#if lanes.some(hasOwnValues)}
      <p class="line small muted apart">
        Lanes that differ no longer compare the designs alone.
        <button type="button" class="link" onclick={makeAlike}>Make them alike</button>
      </p>
    {/if}
  </div>
</details>

<style>
  summary {
    font-weight: 560;
  }

  .stack {
    margin-top: 0.4rem;
  }

  .lane {
    align-items: end;
    display: grid;
    gap: 0.5rem;
    grid-template-columns: 7.5rem minmax(0, 1fr) 6.2rem 6.2rem;
  }

  strong {
    font-weight: 600;
    padding-bottom: 0.5rem;
  }
</style>
