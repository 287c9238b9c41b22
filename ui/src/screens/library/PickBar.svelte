<!-- Shown while two runs are being picked for a diff. -->
<script lang="ts">
  import type { Run } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getOverview } from '../../kit/state/context';
  import { runTitles } from '../../run/story/titles';
  import StickyBar from './StickyBar.svelte';

  let { picked, oncancel }: { picked: Run[]; oncancel: () => void } = $props();

  const overview = $derived(getOverview());
</script>

<StickyBar label="Picking">
  <Icon name="diff" />
  <p class="one-line grow" role="status">
    {#if picked[0]}
      <b class="bold">Tick the run to diff with:</b>
      {runTitles(picked, overview.bots)[0]}, “{picked[0].setup.prompt}”
    {:else}
      <b class="bold">Tick two runs to diff.</b> They can be from any comparisons.
    {/if}
  </p>
  <button class="button slim" onclick={oncancel}>Stop picking</button>
</StickyBar>
