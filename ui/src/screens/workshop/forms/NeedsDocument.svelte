<!-- Shows a form only if scenario.toml can be read, and otherwise leads to its syntax error. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Draft } from '../draft/draft.svelte';

  let { draft, children }: { draft: Draft; children: Snippet } = $props();

  const fault = $derived(draft.checker.faults.find(({ file }) => file === draft.toml.name));
  const line = $derived(fault?.line ?? 1);
</script>

{#if draft.root.exists}
  {@render children()}
{:else}
  <div class="panel stack">
    <h2>scenario.toml has a syntax error</h2>
    <p class="muted">This form comes back once the file can be read. Nothing has been lost.</p>
    <button class="button" onclick={() => draft.goTo(draft.toml, line)}>Go to line {line}</button>
  </div>
{/if}

<style>
  div {
    align-items: start;
    padding: 1.25rem;
  }
</style>
