<!-- The frame of a view of one lane. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** How to read it, or where in it the cursor is. */
    caption: Snippet;
    children: Snippet;
  }

  let { label, caption, children }: Props = $props();
</script>

<section class="panel downward" aria-label={label}>
  <header class="line small">{@render caption()}</header>
  {@render children()}
</section>

<style>
  section {
    grid-row: span 3;
    min-height: 0;
    overflow: hidden;
  }

  header {
    border-bottom: 1px solid var(--line);
    column-gap: 0.9rem;
    justify-content: space-between;
    min-height: 2.4rem;
    padding: 0.25rem 0.9rem;
  }
</style>
