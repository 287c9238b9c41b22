<!-- Where tools come from on the left, and one of them on the right. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children, tool }: { children: Snippet; tool: Snippet } = $props();
</script>

<div class="both">
  <div class="stack source">{@render children()}</div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <aside class="panel scrolling" aria-label="Tool" tabindex="0" data-scrolls>
    <div class="stack">{@render tool()}</div>
  </aside>
</div>

<style>
  .both {
    display: grid;
    flex: 1;
    gap: var(--gap);
    grid-template: minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
    min-height: 0;
  }

  .source {
    gap: 0.3rem;
  }

  aside {
    border-radius: var(--radius);
    padding: 0.7rem 1rem;
    position: relative;
    scroll-padding-bottom: 0.7rem;
  }

  aside > div {
    gap: var(--gap);
  }

  @media (width < 900px) {
    .both {
      grid-template: auto / minmax(0, 1fr);
    }
  }
</style>
