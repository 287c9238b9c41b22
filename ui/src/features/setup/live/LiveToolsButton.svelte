<!-- Shows whether the next run's tools may reach the internet, and opens their settings. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import { onDemand } from '../../../kit/parts/on-demand.svelte';
  import { getOverview } from '../../../kit/state/context';

  const LiveToolsDialog = onDemand(() => import('./LiveToolsDialog.svelte'));

  const overview = $derived(getOverview());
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

{#if open}<LiveToolsDialog onclose={() => (open = false)} />{/if}
