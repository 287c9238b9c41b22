<script lang="ts">
  import type { ToolSpec } from '../api/types';

  let { tools, off = $bindable() }: { tools: ToolSpec[]; off: string[] } = $props();

  function toggle(name: string) {
    off = off.includes(name) ? off.filter((other) => other !== name) : [...off, name];
  }
</script>

<fieldset>
  <legend class="small muted">Tools offered</legend>
  <div class="line">
    {#each tools as { name, description } (name)}
      <label class="choice" title={description}>
        <input type="checkbox" checked={!off.includes(name)} onchange={() => toggle(name)} />
        <code>{name}</code>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  .line {
    column-gap: 1.5rem;
  }
</style>
