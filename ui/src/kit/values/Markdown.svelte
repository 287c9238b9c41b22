<script lang="ts">
  import type { Snippet } from 'svelte';
  import { imagesIn, withoutImages } from '../text/images';
  import { readMarkdown, type Part } from '../text/markdown';
  import Images from './Images.svelte';
  import Marked from './Marked.svelte';
  import Patch from './Patch.svelte';
  import ShowMore, { FIRST_PART } from './ShowMore.svelte';

  /** More than a card can show. */
  const BRIEF_LENGTH = 1500;

  interface Props {
    text: string;
    brief?: boolean;
    /** Draws each run of plain text. Without it, numbers lead to their sources. */
    plain?: Snippet<[text: string]>;
  }

  let { text, brief = false, plain }: Props = $props();
  let shown = $state(FIRST_PART);

  const words = $derived(withoutImages(text, ''));
  const whole = $derived(readMarkdown(words.slice(0, brief ? BRIEF_LENGTH : shown)));
</script>

{#snippet drawn(parts: Part[])}
  {#each parts as part, index (index)}
    {#if typeof part === 'string'}
      {#if plain}{@render plain(part)}{:else}<Marked text={part} />{/if}
    {:else if 'patch' in part}
      <Patch lines={part.patch} {brief} />
    {:else if part.parts.length > 0}
      <svelte:element this={part.tag} {...{ start: part.start }}>
        {@render drawn(part.parts)}
      </svelte:element>
    {:else}
      <svelte:element this={part.tag} />
    {/if}
  {/each}
{/snippet}

<div class="markdown">{@render drawn(whole)}</div>
{#if !brief}<ShowMore length={words.length} bind:shown />{/if}
<Images urls={imagesIn(text)} {brief} />

<style>
  .markdown :global {
    > * + * {
      margin-top: 0.45em;
    }

    :is(h1, h2, h3, h4, h5, h6) {
      font-size: 1em;
    }

    :is(ul, ol) {
      list-style-position: inside;
      padding-left: 0;
    }

    :is(li ul, li ol, blockquote) {
      padding-left: 1em;
    }

    blockquote {
      border-left: 2px solid var(--line-strong);
    }

    hr {
      border: 0;
      border-top: 1px solid var(--line-strong);
    }

    li > p:first-child {
      display: inline;
    }

    :is(th, td) {
      border: 1px solid var(--line-strong);
      padding: 0.1em 0.4em;
    }
  }
</style>
