<script lang="ts">
  import type { Overview, Run } from '../../../api/types';
  import type { App } from '../../../app/frame/app.svelte';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import { runTitles } from '../../../run/story/titles';

  let { app, overview, run }: { app: App; overview: Overview; run: Run } = $props();

  const runs = $derived(app.viewer.lanes.map((lane) => lane.run));
  const titles = $derived(runTitles(runs, overview.bots));

  function pickInLibrary() {
    app.picked = [run];
    app.navigator.showLibrary();
  }
</script>

<Menu icon="diff" label="Diff" look="quiet" edge="right" upward>
  {#each runs as other, index (other.id)}
    {#if other.id !== run.id}
      <MenuItem
        title="With {titles[index]}"
        onclick={() => app.navigator.showDiff(run.id, other.id)}
      />
    {/if}
  {/each}
  <MenuItem title="With any other run" detail="Pick it in the Library." onclick={pickInLibrary} />
</Menu>
