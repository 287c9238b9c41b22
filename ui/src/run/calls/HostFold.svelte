<!-- Something bulky that the host added to a call. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<details data-author="host">
  <summary class="tinted small">Host · {label}</summary>
  <div class="stack">{@render children()}</div>
</details>

<style>
  summary {
    color: var(--author);
    font-weight: 650;
    padding: 0.35rem 0.65rem 0.35rem 0.85rem;
  }

  div {
    padding: 0.5rem 0 0.25rem 0.85rem;
  }
</style>
