<!-- Says that the lanes hold only the beginning of a long run. -->
<script lang="ts">
  import { getNavigator, getViewer } from '../state/context';

  const navigator = getNavigator();
  const viewer = getViewer();
</script>

<p class="small muted" role="status" data-partial>
  {#if viewer.isLoading}
    Reading the rest of this run…
  {:else}
    Only its beginning.
    <button class="link" onclick={() => navigator.readRest()}>Read the rest</button>
  {/if}
</p>
