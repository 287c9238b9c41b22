<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** The key that chooses the lane. */
    number: number;
    title: string;
    tagline?: string;
    /** What this lane has that the others do not. */
    own?: string[];
    /** Whether the diagram stands beside the title, since no other lane needs the width. */
    alone?: boolean;
    children: Snippet;
  }

  let { number, title, tagline, own = [], alone = false, children }: Props = $props();
</script>

<header class={['downward apart', { alone }]}>
  <h2 class="one-line"><span class="muted" aria-hidden="true">{number}</span> {title}</h2>
  <p class="small muted">{tagline}</p>
  {#if own.length > 0}
    <ul class="line" aria-label="This lane’s own setup">
      {#each own as value, index (index)}<li class="tag one-line" title={value}>{value}</li>{/each}
    </ul>
  {/if}
  {@render children()}
</header>

<style>
  header {
    border-bottom: 1px solid var(--line);
    padding: 0.65rem 0.9rem;
  }

  p {
    flex: 1;
    margin-bottom: 0.55rem;
  }

  .muted[aria-hidden] {
    font-weight: 500;
    margin-right: 0.15em;
  }

  ul {
    gap: 0.25rem;
    margin-bottom: 0.55rem;
    padding: 0;
  }

  li {
    max-width: 100%;
  }

  @media (width >= 900px) {
    .alone {
      column-gap: 1rem;
      display: grid;
      grid-template: auto 1fr / minmax(0, 1fr) 20rem;
    }

    .alone > :global(svg) {
      grid-area: 1 / 2 / 3;
    }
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
