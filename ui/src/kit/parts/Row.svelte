<!-- One item of a `ul.panel.rows`: what it is on the left, what can be done with it on the right. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    tags?: Snippet;
    actions: Snippet;
    children: Snippet;
  }

  let { title, tags, actions, children }: Props = $props();
</script>

<li class="line" aria-label={title}>
  <div class="about stack">
    <div class="line"><strong class="item-title">{title}</strong>{@render tags?.()}</div>
    {@render children()}
  </div>
  <div class="line">{@render actions()}</div>
</li>

<style>
  li {
    gap: 0.5rem 1.25rem;
    padding: 0.75rem 0.85rem 0.75rem 1.1rem;
  }

  .about {
    flex: 1 1 18rem;
    gap: 0.15rem;
  }
</style>
