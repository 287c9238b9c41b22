<!-- The models that the runs on screen are waiting for. -->
<script lang="ts">
  import type { Overview } from '../../api/types';
  import { modelName } from '../settings/address';
  import type { Viewer } from '../state/viewer.svelte';
  import Preparing from './Preparing.svelte';

  let { viewer, overview }: { viewer: Viewer; overview: Overview } = $props();
</script>

{#each viewer.preparations as { model, preparation } (model)}
  <div class="panel"><Preparing name={modelName(model, overview)} {preparation} /></div>
{/each}

<style>
  div {
    padding: 0.7rem 1rem 0.9rem;
  }
</style>
