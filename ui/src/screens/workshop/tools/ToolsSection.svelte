<script lang="ts">
  import Segments from '../../../kit/parts/Segments.svelte';
  import type { Draft, ToolSource } from '../draft/draft.svelte';
  import NeedsDocument from '../forms/NeedsDocument.svelte';
  import { getWorkshop } from '../state/workshop.svelte';
  import BuiltInTools from './BuiltInTools.svelte';
  import McpTools from './McpTools.svelte';
  import { toolsOf } from './offered';
  import PythonTools from './PythonTools.svelte';

  const SOURCES: { id: ToolSource; title: string }[] = [
    { id: 'python', title: 'Your functions' },
    { id: 'built-in', title: 'Built-in tools' },
    { id: 'mcp', title: 'MCP tools' },
  ];

  let { draft }: { draft: Draft } = $props();

  const workshop = getWorkshop();
  const names = $derived(
    toolsOf(draft, workshop)
      .map(({ name }) => name)
      .join(', '),
  );
</script>

<div class="line">
  <Segments label="Source of tools" slim options={SOURCES} bind:value={draft.toolSource} />
  <p class="small muted one-line" title={names}>
    {#if names}The lanes get <code>{names}</code>{:else}The lanes get no tools yet.{/if}
  </p>
</div>
<div class="python" hidden={draft.toolSource !== 'python'}>
  <PythonTools {draft} />
</div>
{#if draft.toolSource !== 'python'}
  <NeedsDocument {draft}>
    {#if draft.toolSource === 'mcp'}
      <McpTools {draft} />
    {:else}
      <BuiltInTools {draft} all={workshop.shelf?.built_in_tools ?? []} />
    {/if}
  </NeedsDocument>
{/if}

<style>
  .line {
    column-gap: 1rem;
    margin-bottom: 0.5rem;
  }

  p {
    flex: 1 1 10rem;
  }

  .python:not([hidden]) {
    display: contents;
  }
</style>
