<!-- Stands wherever a model's download is offered, so that a class need not all start it. -->
<script lang="ts">
  import type { App } from '../../app/frame/app.svelte';

  let { app }: { app: App } = $props();
</script>

{#if !app.stage.isOn}
  <button type="button" class="link" aria-haspopup="dialog" onclick={() => app.packs.show('load')}>
    Load a class pack instead
  </button>
{/if}
