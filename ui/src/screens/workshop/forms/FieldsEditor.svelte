<!-- The fields of a form that a model fills in. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import { freeName } from '../../../kit/text/names';
  import type { Spot } from '../draft/spot';
  import FieldRow from './FieldRow.svelte';
  import { focusLast } from './focus';

  let { fields }: { fields: Spot } = $props();
  let group: HTMLElement;

  function add() {
    fields.at(freeName('field', fields.keys)).set({ type: 'string' });
    void focusLast(group, '[role=group]');
  }
</script>

<fieldset class="titled stack" bind:this={group}>
  <legend class="small">
    <b>Fields</b> <span class="muted">The model fills them in, in this order.</span>
  </legend>
  <!-- By place, so that a row keeps the focus when its field is renamed. -->
  {#each fields.keys as name, place (place)}<FieldRow {fields} {name} {place} />{/each}
  <div><button class="button slim" onclick={add}><Icon name="plus" />Add a field</button></div>
</fieldset>
