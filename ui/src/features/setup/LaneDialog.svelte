<!-- One lane's switches and system prompts. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { abilitiesOf } from '../../api/abilities';
  import type { LaneSettings, ScenarioInfo } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import { keepForm } from '../../kit/state/drafts.svelte';
  import { aidsOf } from '../../run/settings/lanes';
  import AgentSwitches from './AgentSwitches.svelte';
  import AidSwitches from './AidSwitches.svelte';
  import MemorySwitch from './MemorySwitch.svelte';
  import SystemPromptField from './SystemPromptField.svelte';
  import ToolSwitches from './ToolSwitches.svelte';

  interface Props {
    title: string;
    lane: LaneSettings;
    scenario: ScenarioInfo;
    /** Whether live tools are on. */
    live: boolean;
    save: (lane: LaneSettings) => Promise<void>;
    onclose: () => void;
  }

  let { title, lane, scenario, live, save, onclose }: Props = $props();
  const kept = untrack(() => keepForm(`lane ${scenario.id} ${title}`, structuredClone(lane)));
  const draft = $state(kept.form);

  const prompts = $derived(scenario.system_prompts.filter(({ bot }) => bot === lane.bot));
  const run = () => save($state.snapshot(draft));
</script>

<Dialog title="{title}: lane settings" action={{ label: 'Save', run }} {kept} {onclose}>
  {#if abilitiesOf(lane.bot).makes_tool_calls}
    <AgentSwitches usualRule={scenario.stop_rule} bind:switches={draft.switches} />
  {/if}
  {#if abilitiesOf(lane.bot).chooses_tools}
    <ToolSwitches {scenario} {live} bind:off={draft.switches.tools_off} />
  {/if}
  <AidSwitches aids={aidsOf(lane.bot, scenario)} bind:switches={draft.switches} />
  <MemorySwitch bind:memory={draft.switches.memory} />
  {#each prompts as original (original.id)}
    <SystemPromptField {original} bind:rewrites={draft.system_prompts} />
  {/each}
  <p class="small muted">
    The host adds what the design needs, such as its tools. “What the model saw” shows the whole.
  </p>
</Dialog>
