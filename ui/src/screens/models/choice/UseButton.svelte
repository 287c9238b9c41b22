<!-- Makes a model the comparison's, and goes to where it can be run. -->
<script lang="ts">
  import type { ModelAddress, Overview } from '../../../api/types';
  import type { App } from '../../../app/frame/app.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import { addressOf, idOf } from '../../../run/settings/address';
  import { using } from '../../../run/settings/shortlist';

  let { app, overview, model }: { app: App; overview: Overview; model: ModelAddress } = $props();

  const use = () =>
    app.attempt(async () => {
      await app.changeSettings((now) => using(now, model));
      app.screen = 'compare';
    });
</script>

{#if idOf(model) === idOf(addressOf(overview.settings))}
  <span class="use"><Icon name="check" />In use</span>
{:else}
  <button class="use button" onclick={use}>Use</button>
{/if}

<style>
  .use {
    min-width: 5.2rem;
  }

  span {
    align-items: center;
    display: inline-flex;
    font-weight: 640;
    gap: 0.3rem;
    justify-content: center;
  }
</style>
