<script lang="ts">
  import type { ScenarioInfo } from '../../api/types';
  import { withName } from '../../kit/text/names';
  import { toolsOf } from '../../run/settings/lanes';

  interface Props {
    scenario: ScenarioInfo;
    live: boolean;
    off: string[];
  }

  let { scenario, live, off = $bindable() }: Props = $props();
</script>

<fieldset>
  <legend class="small muted">Tools offered</legend>
  <div class="line">
    {#each toolsOf(scenario, live) as { name, description } (name)}
      <label class="choice" title={description}>
        <input
          type="checkbox"
          bind:checked={() => !off.includes(name), (isOn) => (off = withName(off, name, !isOn))}
        />
        <code>{name}</code>
        {#if live && scenario.live_tools.some((tool) => tool.name === name)}<span class="tag">
            Live
          </span>{/if}
        {#if scenario.needs_approval.includes(name)}<span class="tag">Needs approval</span>{/if}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  .line {
    column-gap: 1.5rem;
  }
</style>
