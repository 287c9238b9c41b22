<script lang="ts">
  import type { Draft } from '../draft/draft.svelte';
  import { getWorkshop } from '../state/workshop.svelte';
  import GroupList from './GroupList.svelte';
  import {
    pickedIn,
    serverGroups,
    withGroup,
    withTool,
    type GroupedTool,
    type ToolGroup,
  } from './groups';
  import { nameOfMcpTool } from './offered';
  import SchemaView from './SchemaView.svelte';
  import SideBySide from './SideBySide.svelte';
  import TryForm from './TryForm.svelte';

  let { draft }: { draft: Draft } = $props();

  const workshop = getWorkshop();
  let wanted = $state('');

  const groups = $derived(serverGroups(workshop.servers));
  const list = $derived(draft.root.at('mcp_tools'));
  const picked = $derived(groups.flatMap((group) => pickedIn(group, list.names)));
  const tools = $derived(groups.flatMap((group) => group.tools));
  const shown = $derived(tools.find(({ entry }) => entry === wanted) ?? picked[0] ?? tools[0]);
  const server = $derived(workshop.servers.find(({ name }) => shown?.entry.startsWith(`${name}/`)));

  function pick(group: ToolGroup, tool: GroupedTool | null, isIn: boolean) {
    const { names } = list;
    list.setNames(tool ? withTool(names, group, tool.entry, isIn) : withGroup(names, group, isIn));
  }
</script>

<SideBySide>
  <GroupList
    {groups}
    list={list.names}
    shown={shown?.entry}
    onpick={pick}
    onshow={(entry) => (wanted = entry)}
  >
    <p class="small muted">
      {groups.length === 0 ? 'You have no MCP servers yet.' : ''}
      Servers are added and started on the Workshop’s first page.
      <button class="link" onclick={() => workshop.showShelf()}>Go to the servers</button>
    </p>
  </GroupList>

  {#snippet tool()}
    {#if shown && server}
      {const name = $derived(nameOfMcpTool(draft, server.name, shown.spec.name))}
      {const spec = $derived({ ...shown.spec, name })}
      <SchemaView {spec} />
      <p class="small muted">
        {server.trusted_tools.includes(shown.spec.name)
          ? 'You trust this tool, so its calls need no approval.'
          : 'Its calls need approval, unless you trust it where the servers are listed.'}
      </p>
      {#if picked.includes(shown)}
        {#key shown.entry}
          <TryForm {draft} {spec} caution="{server.name} really does it, without asking again." />
        {/key}
      {:else}
        <p class="small muted">Tick it to give it to the lanes, and to try it.</p>
      {/if}
    {:else}
      <p class="muted">Once a server has listed its tools, you can read and try them here.</p>
    {/if}
  {/snippet}
</SideBySide>
