<!-- Makes a model the comparison's, and goes to where it can be run. -->
<script lang="ts">
  import type { ModelAddress } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getCatalog, getOverview, getProblems, getRouter } from '../../../kit/state/context';
  import { addressOf, idOf } from '../../../run/settings/address';
  import { using } from '../../../run/settings/shortlist';

  let { model }: { model: ModelAddress } = $props();

  const catalog = getCatalog();
  const router = getRouter();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());

  const use = () =>
    attempt(async () => {
      await catalog.changeSettings((now) => using(now, model));
      router.show('compare');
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
