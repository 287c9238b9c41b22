<!-- Tools to tick, singly or a group at a time. A click on a name shows that tool. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { pickedIn, type GroupedTool, type ToolGroup } from './groups';

  interface Props {
    groups: ToolGroup[];
    /** The entries that are ticked. */
    list: string[];
    shown: string | undefined;
    /** Without a `tool`, it is the whole group. */
    onpick: (group: ToolGroup, tool: GroupedTool | null, isIn: boolean) => void;
    onshow: (entry: string) => void;
    children?: Snippet;
  }

  let { groups, list, shown, onpick, onshow, children }: Props = $props();

  function pick(group: ToolGroup, tool: GroupedTool, isIn: boolean) {
    onpick(group, tool, isIn);
    onshow(tool.entry);
  }
</script>

<div class="panel" data-scrolls>
  {#each groups as group (group.name)}
    {const picked = $derived(pickedIn(group, list))}
    {const isWhole = $derived(
      list.includes(group.name) || (picked.length > 0 && picked.length === group.tools.length),
    )}
    <section aria-label={group.name}>
      <label class="choice">
        <input
          type="checkbox"
          aria-label="All of {group.name}"
          indeterminate={picked.length > 0 && !isWhole}
          bind:checked={() => isWhole, (isIn) => onpick(group, null, isIn)}
        />
        <b class="heavy">{group.name}</b>
      </label>
      {#each group.tools as tool (tool.entry)}
        <div class={['choice tool', { shown: tool.entry === shown }]}>
          <input
            type="checkbox"
            aria-label={tool.spec.name}
            bind:checked={() => picked.includes(tool), (isIn) => pick(group, tool, isIn)}
          />
          <button
            aria-label="Show {tool.spec.name}"
            aria-pressed={tool.entry === shown}
            onclick={() => onshow(tool.entry)}
          >
            <code class="one-line">{tool.spec.name}</code>
            <span class="small muted one-line grow">{tool.spec.description}</span>
          </button>
        </div>
      {:else}
        <p class="small muted tool">It has listed no tools yet.</p>
      {/each}
    </section>
  {/each}
  {@render children?.()}
</div>

<style>
  .panel {
    border-radius: var(--radius);
    flex: 1;
    overflow-y: auto;
    padding: 0.6rem 0.9rem;
  }

  section {
    margin-bottom: 0.6rem;
  }

  .tool {
    border-radius: var(--radius);
    margin-left: 1.1rem;
    padding: 0 0.5rem;
  }

  .shown {
    background: var(--well);
  }

  button {
    align-items: baseline;
    display: flex;
    flex: 1;
    gap: 0.6rem;
    min-width: 0;
    padding: 0.25rem 0;
    text-align: left;
  }
</style>
