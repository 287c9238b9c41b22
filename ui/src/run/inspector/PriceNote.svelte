<!-- Where a cost comes from, or how to get one. -->
<script lang="ts">
  import type { Command, Setup } from '../../api/types';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import { getCall, getHost, getOverview } from '../../kit/state/context';
  import { day, isFree, rates } from '../../kit/text/money';
  import { pricedAs } from '../models/price-form';
  import { addressOf } from '../settings/address';

  const PriceDialog = onDemand(() => import('../models/PriceDialog.svelte'));

  let { setup }: { setup: Setup } = $props();

  const call = getCall();
  const { isReadOnly } = getHost();
  const overview = $derived(getOverview());
  let adding = $state(false);
  let added = $state(false);

  const { price, model, base_url } = $derived(setup);
  const priced = $derived(
    model === null ? null : pricedAs(addressOf({ model, base_url }), overview.providers),
  );

  async function save(command: Command) {
    await call(command);
    added = true;
  }
</script>

{#if price && !isFree(price)}
  <p class="small muted">
    An estimate, not a bill: {rates(price)} for a million tokens{price.date
      ? `, as of ${day(price.date)}`
      : ''}.
  </p>
{:else if added}
  <p class="small muted" role="status">The price is saved, and counts from the next run.</p>
{:else if !price && priced}
  <p class="small muted">
    This model had no price when it ran.
    {#if !isReadOnly}<button class="link" onclick={() => (adding = true)}>Add a price</button>{/if}
  </p>
{/if}
{#if adding && priced}<PriceDialog row={priced} {save} onclose={() => (adding = false)} />{/if}
