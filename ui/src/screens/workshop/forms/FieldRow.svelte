<script lang="ts">
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import type { Spot } from '../draft/spot';
  import Choice from './Choice.svelte';
  import Entry from './Entry.svelte';
  import { ANY_VALUE, listOf, TEXT } from './formats';

  const TYPES = [
    { id: 'string', title: 'Text' },
    { id: 'number', title: 'Number' },
    { id: 'integer', title: 'Whole number' },
    { id: 'boolean', title: 'True or false' },
  ];

  let { fields, name, place }: { fields: Spot; name: string; place: number } = $props();
  /** A name is a key, so it changes only once it has been typed in full. */
  let typed = $derived(name);

  const field = $derived(fields.at(name));
  const isText = $derived(field.at('type').text === 'string');
  const wanted = $derived(typed.trim());
  const isTaken = $derived(wanted !== name && fields.keys.includes(wanted));

  function rename() {
    if (!wanted) typed = name;
    else if (wanted !== name && !isTaken) field.rename(wanted);
  }
</script>

<div class="columns" role="group" aria-label="Field {place + 1}">
  <TextField label="Name" code onchange={rename} bind:value={typed} />
  {#if field.at('arguments_of').exists}
    <div class="wide">
      <Entry label="All arguments of the tool" spot={field.at('arguments_of')} code />
    </div>
  {:else}
    <Choice label="Type" spot={field.at('type')} options={TYPES} />
    <Entry label="Description" spot={field.at('description')} />
    <Entry
      label="Choices"
      spot={field.at('enum')}
      format={listOf(isText ? TEXT : ANY_VALUE)}
      placeholder={isText ? 'a, b, c, or empty' : ''}
    />
  {/if}
  <IconButton
    icon="cross"
    label="Remove the field {name}"
    onclick={() => field.remove(`the field “${name}”`)}
  />
  {#if isTaken}<p class="small" role="alert">Another field has that name. Choose a new one.</p>{/if}
</div>

<style>
  .columns {
    grid-template-columns: minmax(0, 2fr) minmax(0, 2fr) minmax(0, 4fr) minmax(0, 2fr) auto;
  }

  .wide {
    grid-column: span 3;
  }

  p {
    grid-column: 1 / -1;
  }
</style>
