<!-- Fades out what does not fit on a card. The inspector shows the rest. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { clip, children }: { clip: boolean; children: Snippet } = $props();
</script>

<div class={{ clip }}>{@render children()}</div>

<style>
  div {
    display: grid;
    gap: 0.4rem;
    grid-template-columns: minmax(0, 1fr);
  }

  .clip {
    gap: 0.15rem;
    mask-image: linear-gradient(black 12.5rem, transparent 15rem);
    max-height: 15rem;
    overflow: hidden;
  }
</style>
