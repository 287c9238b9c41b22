<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, tagline, children }: { title: string; tagline?: string; children: Snippet } =
    $props();
</script>

<header>
  <h2>{title}</h2>
  <p class="small muted">{tagline}</p>
  {@render children()}
</header>

<style>
  header {
    border-bottom: 1px solid var(--line);
    display: flex;
    flex-direction: column;
    padding: 0.7rem 0.9rem 0.75rem;
  }

  p {
    flex: 1;
    margin-bottom: 0.65rem;
  }
</style>
