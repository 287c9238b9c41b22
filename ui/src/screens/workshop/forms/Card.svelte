<!-- An item of a `ul.panel.rows` that says what it is in one line, and unfolds to be edited. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from '../../../kit/parts/Icon.svelte';

  interface Props {
    label: string;
    isOpen: boolean;
    ontoggle: () => void;
    gist: Snippet;
    actions: Snippet;
    children: Snippet;
  }

  let { label, isOpen, ontoggle, gist, actions, children }: Props = $props();
</script>

<li aria-label={label}>
  <div class="head across">
    <button class="toggle across" aria-expanded={isOpen} onclick={ontoggle}>
      <Icon name={isOpen ? 'down' : 'next'} />{@render gist()}
    </button>
    {@render actions()}
  </div>
  {#if isOpen}<div class="body stack">{@render children()}</div>{/if}
</li>

<style>
  .head {
    padding: 0.25rem 0.4rem;
  }

  .toggle {
    border-radius: var(--radius);
    flex: 1;
    gap: 0.6rem;
    min-height: 2.4rem;
    min-width: 0;
    outline-offset: -2px;
    padding: 0 0.4rem;
    text-align: left;
  }

  .body {
    gap: var(--gap);
    padding: 0 1rem 1rem 2.55rem;
  }
</style>
