<!-- Shows whether the next run's tools may reach the internet, and opens their settings. -->
<script lang="ts">
  import type { Overview } from '../../../api/types';
  import type { App } from '../../../app/frame/app.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import { onDemand } from '../../../kit/parts/on-demand.svelte';

  const LiveToolsDialog = onDemand(() => import('./LiveToolsDialog.svelte'));

  let { app, overview }: { app: App; overview: Overview } = $props();
  let open = $state(false);

  const { on } = $derived(overview.settings.live);
</script>

<button
  class={['button slim', on ? 'primary' : 'quiet']}
  aria-haspopup="dialog"
  onclick={() => (open = true)}
>
  <Icon name="globe" />Live tools {on ? 'on' : 'off'}
</button>

{#if open}<LiveToolsDialog {app} {overview} onclose={() => (open = false)} />{/if}
