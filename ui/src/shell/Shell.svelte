<script lang="ts">
  import CompareScreen from '../compare/CompareScreen.svelte';
  import LibraryScreen from '../library/LibraryScreen.svelte';
  import ModelsScreen from '../models/ModelsScreen.svelte';
  import type { App } from '../state/app.svelte';
  import Notices from './Notices.svelte';
  import TopBar from './TopBar.svelte';

  let { app }: { app: App } = $props();
</script>

<div class="shell">
  <TopBar {app} />
  <Notices {app} />
  {#if app.launched && app.overview}
    {#if app.screen === 'compare'}
      <CompareScreen {app} overview={app.overview} />
    {:else if app.screen === 'models'}
      <ModelsScreen {app} overview={app.overview} />
    {:else}
      <LibraryScreen {app} overview={app.overview} />
    {/if}
  {/if}
</div>

<style>
  .shell {
    display: flex;
    flex-direction: column;
    min-height: 100vh;
  }
</style>
