<script lang="ts">
  import { untrack } from 'svelte';
  import type { Command, PriceRow } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import { keepForm } from '../../kit/state/drafts.svelte';
  import { toCommand, toForm, type Priced } from './price-form';

  interface Props {
    /** With an empty server, the dialog asks which model the price is for. */
    row: Priced & Partial<PriceRow>;
    save: (command: Command) => Promise<void>;
    onclose: () => void;
  }

  let { row, save, onclose }: Props = $props();
  const kept = untrack(() => keepForm(`price ${row.server} ${row.model}`, toForm(row)));
  const { form } = kept;
  const of = $derived(row.model === '*' ? 'every model' : row.model);
</script>

<Dialog
  title={row.server ? `Price of ${of} at ${row.server}` : 'Add a price'}
  action={{ label: 'Save', run: () => save(toCommand(form)) }}
  {kept}
  {onclose}
>
  {#if !row.server}
    <div class="fields">
      <TextField label="Server" placeholder="api.example.com" bind:value={form.server} />
      <TextField label="Model" placeholder="A name, or * for all" bind:value={form.model} />
    </div>
  {/if}
  <div class="fields">
    <TextField label="Input" bind:value={form.input} />
    <TextField label="Cached input" placeholder="As input" bind:value={form.cachedInput} />
    <TextField label="Output" bind:value={form.output} />
  </div>
  <p class="small muted">
    In US dollars for a million tokens; 0 is free. It is dated today, and counts from the next run.
  </p>
</Dialog>
