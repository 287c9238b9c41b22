<script lang="ts">
  import type { Run } from '../../../api/types';
  import { getLibrary } from '../../../features/library/library.svelte';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import { getOverview } from '../../../kit/state/context';
  import { getDiffs, getViewer } from '../../../run/state/context';
  import { runTitles } from '../../../run/story/titles';

  let { run }: { run: Run } = $props();

  const diffs = getDiffs();
  const library = getLibrary();
  const viewer = getViewer();
  const overview = $derived(getOverview());
  const runs = $derived(viewer.lanes.map((lane) => lane.run));
  const titles = $derived(runTitles(runs, overview.bots));

  function pickInLibrary() {
    diffs.picked = [run];
    library.showAll();
  }
</script>

<Menu icon="diff" label="Diff" look="quiet" edge="right" upward>
  {#each runs as other, index (other.id)}
    {#if other.id !== run.id}
      <MenuItem title="With {titles[index]}" onclick={() => diffs.show(run.id, other.id)} />
    {/if}
  {/each}
  <MenuItem title="With any other run" detail="Pick it in the Library." onclick={pickInLibrary} />
</Menu>
