<script lang="ts">
  import { onDestroy } from 'svelte';
  import { getProblems } from '../../kit/state/context';
  import EditorPage from './editor/EditorPage.svelte';
  import ShelfPage from './shelf/ShelfPage.svelte';
  import { getWorkshop } from './state/workshop.svelte';

  const workshop = getWorkshop();
  const { inBackground } = getProblems();

  onDestroy(() => inBackground(workshop.publish()));
</script>

<!-- Each draft gets editors of its own, and keeps them to the end. -->
{#each workshop.draft ? [workshop.draft] : [] as draft (draft)}
  <EditorPage {draft} />
{:else}
  <ShelfPage />
{/each}
