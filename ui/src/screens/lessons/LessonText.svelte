<!-- A lesson's Markdown, whose terms can be asked about. -->
<script lang="ts">
  import Markdown from '../../kit/values/Markdown.svelte';
  import { piecesOf } from './terms';

  let { text, onterm }: { text: string; onterm: (term: string) => void } = $props();
</script>

<Markdown {text}>
  {#snippet plain(
    run,
  )}{#each piecesOf(run) as { words, term }, index (index)}{#if term === null}{words}{:else}<button
          title="What does “{term}” mean?"
          onclick={() => onterm(term)}
        >
          {words}
        </button>{/if}{/each}{/snippet}
</Markdown>

<style>
  button {
    cursor: help;
    text-decoration: underline dotted var(--muted);
    text-underline-offset: 0.22em;
  }

  button:hover {
    text-decoration-style: solid;
  }
</style>
