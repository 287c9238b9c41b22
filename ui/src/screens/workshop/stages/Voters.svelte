<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import { freeName } from '../../../kit/text/names';
  import type { Spot } from '../draft/spot';
  import Entry from '../forms/Entry.svelte';
  import { focusLast } from '../forms/focus';

  let { voters }: { voters: Spot } = $props();
  let group: HTMLElement;

  function add() {
    const taken = voters.items.map((voter) => voter.at('name').text);
    voters.append({ name: freeName('voter', taken), angle: '' });
    void focusLast(group, '[role=group]');
  }
</script>

<fieldset class="titled stack" bind:this={group}>
  <legend class="small">
    <b>Voters</b>
    <span class="muted">Each adds its angle to the prompt, or all would agree.</span>
  </legend>
  {#each voters.items as voter, place (place)}
    {const name = $derived(voter.at('name').text)}
    <div class="columns" role="group" aria-label="Voter {place + 1}">
      <Entry label="Name" spot={voter.at('name')} required />
      <Entry label="Angle" spot={voter.at('angle')} required />
      <IconButton
        icon="cross"
        label="Remove the voter {name}"
        onclick={() => voter.remove(`the voter “${name}”`)}
      />
    </div>
  {/each}
  <div><button class="button slim" onclick={add}><Icon name="plus" />Add a voter</button></div>
</fieldset>

<style>
  .columns {
    grid-template-columns: minmax(0, 1fr) minmax(0, 4fr) auto;
  }
</style>
