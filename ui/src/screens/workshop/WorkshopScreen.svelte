<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { Overview } from '../../api/types';
  import type { App } from '../../app/frame/app.svelte';
  import EditorPage from './editor/EditorPage.svelte';
  import ShelfPage from './shelf/ShelfPage.svelte';

  let { app, overview }: { app: App; overview: Overview } = $props();

  const { workshop } = $derived(app);

  onDestroy(() => app.inBackground(app.workshop.publish()));
</script>

<!-- Each draft gets editors of its own, and keeps them to the end. -->
{#each workshop.draft ? [workshop.draft] : [] as draft (draft)}
  <EditorPage {app} {overview} {draft} />
{:else}
  <ShelfPage {app} {overview} />
{/each}
