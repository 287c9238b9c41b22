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
    justify-content: space-between;
    padding: 0.65rem 0.9rem;
  }

  p {
    margin-bottom: 0.55rem;
  }

  /* In a low window, the steps need the room more. */
  @media (height < 760px) {
    p {
      display: none;
    }

    h2 {
      margin-bottom: 0.4rem;
    }
  }
</style>
