<script lang="ts">
  import type { Snippet } from 'svelte';
  import { chooseTabByArrow } from '../../kit/parts/tab-arrows';
  import type { TabId } from '../state/cursor.svelte';
  import type { Tab } from './tabs';

  interface Props {
    tabs: Tab[];
    chosen: TabId;
    onchoose: (id: TabId) => void;
    children: Snippet;
  }

  let { tabs, chosen, onchoose, children }: Props = $props();
  const prefix = $props.id();
</script>

<div role="tablist" aria-label="Views of this step">
  {#each tabs as { id, title } (id)}
    <button
      id="{prefix}-{id}"
      role="tab"
      aria-selected={id === chosen}
      tabindex={id === chosen ? 0 : -1}
      onclick={() => onchoose(id)}
      onkeydown={chooseTabByArrow}
    >
      {title}
    </button>
  {/each}
</div>
<div role="tabpanel" tabindex="0" aria-labelledby="{prefix}-{chosen}" data-scrolls data-findable>
  <div class="stack">{@render children()}</div>
</div>

<style>
  [role='tablist'] {
    border-bottom: 1px solid var(--line);
    container-type: inline-size;
    display: flex;
    flex-wrap: wrap;
    padding: 0 1rem;
  }

  button {
    color: var(--muted);
    font-size: 0.88rem;
    font-weight: 560;
    padding: 0.45rem 0;
  }

  button:not(:last-child) {
    margin-right: 0.8rem;
  }

  /* A model call's five tabs stay on one line. */
  @container (width < 22rem) {
    button {
      font-size: 0.83rem;
    }

    button:not(:last-child) {
      margin-right: 0.55rem;
    }
  }

  [aria-selected='true'] {
    box-shadow: 0 2px var(--text);
    color: var(--text);
  }

  [role='tabpanel'] {
    border-radius: 0 0 0.85rem 0.85rem;
    flex: 1;
    outline-offset: -2px;
    overflow-y: auto;
    padding: 0.85rem 1rem;
  }
</style>
