<script lang="ts">
  import { onMount } from 'svelte';
  import type { Command, PriceRow } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Row from '../../../kit/parts/Row.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { getCall, getOverview } from '../../../kit/state/context';
  import { Task } from '../../../kit/state/task.svelte';
  import type { Priced } from '../../../run/models/price-form';
  import PriceDialog from '../../../run/models/PriceDialog.svelte';
  import { knownModels } from '../../../run/settings/shortlist';
  import PriceTable from './PriceTable.svelte';
  import { findUnpriced } from './unpriced';

  const call = getCall();
  const overview = $derived(getOverview());

  const table = new Task<PriceRow[]>();
  const unpriced = new Task<Priced[]>();
  let editing = $state.raw<Priced | null>(null);
  let removing = $state.raw<Priced | null>(null);

  async function load() {
    if (!(await table.run(() => call({ command: 'prices' })))) return;
    await unpriced.run(() => findUnpriced(call, knownModels(overview), overview.providers));
  }

  onMount(load);

  async function change(command: Command) {
    await call(command);
    await load();
  }
</script>

<div class="line">
  <p class="muted">
    In US dollars for a million tokens. A run’s cost is an estimate from this table, not a bill.
  </p>
  <button class="button" onclick={() => (editing = { server: '', model: '' })}>Add a price</button>
</div>
<TaskStatus task={table} />
<TaskStatus task={unpriced} />

{#if unpriced.value?.length}
  <ul class="panel rows" aria-label="Your models without a price">
    {#each unpriced.value as priced, index (index)}
      <Row title={priced.model}>
        <p class="small muted">It has no price at {priced.server}, so its cost shows as unknown.</p>
        {#snippet actions()}
          <button class="button primary" onclick={() => (editing = priced)}>Add its price</button>
        {/snippet}
      </Row>
    {/each}
  </ul>
{/if}
<!-- It waits for the list above, which would otherwise push it down under the pointer. -->
{#if table.value && (unpriced.value || unpriced.problem)}
  <PriceTable
    rows={table.value}
    onedit={(row) => (editing = row)}
    onremove={(row) => (removing = row)}
  />
{/if}

{#if editing}
  <PriceDialog row={editing} save={change} onclose={() => (editing = null)} />
{:else if removing}
  {const { server, model } = $derived(removing)}
  <Dialog
    title="Remove your price?"
    action={{ label: 'Remove', run: () => change({ command: 'remove_price', server, model }) }}
    onclose={() => (removing = null)}
  >
    <p>If Passlight came with a price for {model} at {server}, that one counts again.</p>
  </Dialog>
{/if}

<style>
  .line p {
    flex: 1 1 18rem;
  }
</style>
