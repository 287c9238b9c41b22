<!-- The help that the host gives a lane's model: its aids, and worked examples. -->
<script lang="ts">
  import { AIDS } from '../../api/rules';
  import type { Aid, Switches } from '../../api/types';
  import Select from '../../kit/parts/Select.svelte';
  import { withName } from '../../kit/text/names';

  const EXAMPLES = [
    { id: 'automatic', title: 'Automatic: only for small local models' },
    { id: 'on', title: 'On: for every model' },
    { id: 'off', title: 'Off' },
  ];

  let { aids, switches = $bindable() }: { aids: Aid[]; switches: Switches } = $props();
</script>

{#if aids.length > 0}
  <fieldset>
    <legend class="small muted">Aids: help from the host, which shows as steps of the run</legend>
    {#each aids as aid (aid)}
      <label class="choice">
        <input
          type="checkbox"
          bind:checked={
            () => !switches.aids_off.includes(aid),
            (isOn) => (switches.aids_off = withName(switches.aids_off, aid, !isOn))
          }
        />
        <b class="semibold">{AIDS[aid].title}</b>
        <span class="small muted">{AIDS[aid].summary}</span>
      </label>
    {/each}
  </fieldset>
{/if}

<Select
  label="Worked examples"
  inForm
  options={EXAMPLES}
  value={switches.examples === null ? 'automatic' : switches.examples ? 'on' : 'off'}
  onchoose={(id) => (switches.examples = id === 'automatic' ? null : id === 'on')}
/>

<style>
  b {
    flex: none;
    min-width: 8.6rem;
  }
</style>
