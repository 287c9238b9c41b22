<script lang="ts">
  import type { StopRule, Switches, ToolProtocol } from '../../api/types';
  import Select from '../../kit/parts/Select.svelte';

  const PROTOCOLS: { id: ToolProtocol | 'automatic'; title: string }[] = [
    { id: 'automatic', title: 'Automatic: native if the model can' },
    { id: 'native', title: 'Native: in the request’s tools field' },
    { id: 'prompt', title: 'Prompt: in the system prompt' },
  ];

  const STOP_RULES: Record<StopRule, string> = {
    'no-tool-call': 'The first reply that asks for no tool is the answer.',
    'finish-tool': 'The model must call agent_finish with its answer.',
    'done-flag': 'A JSON reply says “done”, or “question” to ask you something.',
  };

  let { switches = $bindable(), usualRule }: { switches: Switches; usualRule: StopRule } = $props();

  /** A lane that keeps to this scenario's rule keeps to the next one's too. */
  const rule = {
    get chosen() {
      return switches.stop_rule ?? usualRule;
    },
    set chosen(chosen) {
      switches.stop_rule = chosen === usualRule ? null : chosen;
    },
  };
</script>

<Select
  label="Tool protocol"
  inForm
  options={PROTOCOLS}
  value={switches.tool_protocol ?? 'automatic'}
  onchoose={(id) => (switches.tool_protocol = id === 'automatic' ? null : id)}
/>

<fieldset>
  <legend class="small muted">Stop rule</legend>
  {#each Object.entries(STOP_RULES) as [id, meaning] (id)}
    <label class="choice">
      <input type="radio" name="stop-rule" value={id} bind:group={rule.chosen} />
      <b>{id}</b> <span class="muted">{meaning}</span>
      {#if id === usualRule}<span class="tag" title="This scenario’s rule">Default</span>{/if}
    </label>
  {/each}
</fieldset>

<label class="choice">
  <input type="checkbox" bind:checked={switches.references} />
  <b>Result references</b>
  <span class="muted">The model may pass a short hash in place of a result.</span>
</label>

<style>
  b {
    flex: none;
    font-weight: 600;
    min-width: 6rem;
  }
</style>
