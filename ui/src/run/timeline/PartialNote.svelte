<!-- Says that the lanes hold only the beginning of a long run. -->
<script lang="ts">
  import type { App } from '../../app/frame/app.svelte';

  let { app }: { app: App } = $props();
</script>

<p class="small muted" role="status" data-partial>
  {#if app.viewer.isLoading}
    Reading the rest of this run…
  {:else}
    Only its beginning.
    <button class="link" onclick={() => app.navigator.readRest()}>Read the rest</button>
  {/if}
</p>
