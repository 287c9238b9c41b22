<script lang="ts">
  import type { Snippet } from 'svelte';
  import { chooseTabByArrow } from '../../../kit/parts/tab-arrows';
  import type { Section } from '../draft/draft.svelte';

  const SECTIONS: [Section, string][] = [
    ['prompts', 'Prompts'],
    ['tools', 'Tools'],
    ['stages', 'Stages'],
    ['cases', 'Cases'],
    ['toml', 'scenario.toml'],
  ];

  let { section = $bindable(), children }: { section: Section; children: Snippet } = $props();
  const prefix = $props.id();
</script>

<div class="tabs">
  <div role="tablist" aria-label="Parts of the scenario">
    {#each SECTIONS as [id, title] (id)}
      <button
        id="{prefix}-{id}"
        role="tab"
        aria-selected={id === section}
        tabindex={id === section ? 0 : -1}
        onclick={() => (section = id)}
        onkeydown={chooseTabByArrow}
      >
        {title}
      </button>
    {/each}
  </div>
  <div role="tabpanel" aria-labelledby="{prefix}-{section}">{@render children()}</div>
</div>

<style>
  .tabs,
  [role='tabpanel'] {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  [role='tablist'] {
    border-bottom: 1px solid var(--line);
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.5rem;
    padding: 0 0.25rem;
  }

  button {
    color: var(--muted);
    font-weight: 560;
    padding: 0.4rem 0;
  }

  button:last-child {
    font-family: var(--mono);
    font-size: 0.9rem;
    margin-left: auto;
  }

  [aria-selected='true'] {
    box-shadow: 0 2px var(--text);
    color: var(--text);
  }
</style>
