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

<li aria-label={title}>
  <div class="about stack">
    <div class="line"><strong>{title}</strong>{@render tags?.()}</div>
    {@render children()}
  </div>
  <div class="line">{@render actions()}</div>
</li>

<style>
  li {
    align-items: center;
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.25rem;
    padding: 0.75rem 0.85rem 0.75rem 1.1rem;
  }

  .about {
    flex: 1 1 18rem;
    gap: 0.15rem;
  }

  strong {
    font-size: 1.05rem;
    font-weight: 640;
  }
</style>
