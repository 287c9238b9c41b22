<script lang="ts">
  import type { BuiltInTool } from '../../../api/types';
  import type { Draft } from '../draft/draft.svelte';
  import Approval from './Approval.svelte';
  import GroupList from './GroupList.svelte';
  import {
    builtInGroups,
    pickedIn,
    withGroup,
    withTool,
    type GroupedTool,
    type ToolGroup,
  } from './groups';
  import SchemaView from './SchemaView.svelte';
  import SideBySide from './SideBySide.svelte';
  import TryForm from './TryForm.svelte';

  let { draft, all }: { draft: Draft; all: BuiltInTool[] } = $props();
  let wanted = $state('');

  const { root } = $derived(draft);
  const groups = $derived(builtInGroups(all));
  const list = $derived([...root.at('tools').names, ...root.at('live_tools').names]);
  const picked = $derived(groups.flatMap((group) => pickedIn(group, list)));
  const tools = $derived(groups.flatMap((group) => group.tools));
  const shown = $derived(tools.find(({ entry }) => entry === wanted) ?? picked[0] ?? tools[0]);

  function pick(group: ToolGroup, tool: GroupedTool | null, isIn: boolean) {
    // A tool that leaves the scenario must leave every list that names it.
    for (const key of isIn ? ['tools'] : ['tools', 'live_tools', 'needs_approval']) {
      const { names } = root.at(key);
      const next = tool ? withTool(names, group, tool.entry, isIn) : withGroup(names, group, isIn);
      if (String(next.toSorted()) !== String(names.toSorted())) root.at(key).setNames(next);
    }
  }
</script>

<SideBySide>
  <GroupList
    {groups}
    {list}
    shown={shown?.entry}
    onpick={pick}
    onshow={(entry) => (wanted = entry)}
  />

  {#snippet tool()}
    {#if shown}
      {const caution = $derived(
        shown.isLive ? 'It reaches the internet, and only while live tools are on.' : undefined,
      )}
      <SchemaView spec={shown.spec} />
      {#if picked.includes(shown)}
        <Approval {draft} tool={shown.entry} />
        {#key shown.entry}<TryForm {draft} spec={shown.spec} {caution} />{/key}
      {:else}
        <p class="small muted">Tick it to give it to the lanes, and to try it. {caution}</p>
      {/if}
    {/if}
  {/snippet}
</SideBySide>
