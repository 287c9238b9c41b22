<!-- A bar that stays in view above the list, for as long as rows are being ticked. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<div class="panel line" role="group" aria-label={label}>{@render children()}</div>

<style>
  div {
    border: 1.5px solid var(--text);
    flex-wrap: nowrap;
    padding: 0.5rem 0.6rem 0.5rem 1rem;
    position: sticky;
    top: 0.5rem;
    z-index: 2;
  }
</style>
