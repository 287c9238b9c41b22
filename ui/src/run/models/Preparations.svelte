<!-- The models that the runs on screen are waiting for. -->
<script lang="ts">
  import { getOverview } from '../../kit/state/context';
  import { modelName } from '../settings/address';
  import { getViewer } from '../state/context';
  import Preparing from './Preparing.svelte';

  const viewer = getViewer();
  const overview = $derived(getOverview());
</script>

{#each viewer.preparations as { model, preparation } (model)}
  <div class="panel"><Preparing name={modelName(model, overview)} {preparation} /></div>
{/each}

<style>
  div {
    padding: 0.7rem 1rem 0.9rem;
  }
</style>
