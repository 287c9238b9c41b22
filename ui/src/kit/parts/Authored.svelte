<!-- A block of content in its author's colour, under a label that names the author too. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Author } from '../../api/types';

  interface Props {
    author: Author;
    label: string;
    /** Something short enough to share the label's line. */
    gist?: string;
    tag?: string;
    failed?: boolean;
    children: Snippet;
  }

  let { author, label, gist, tag, failed = false, children }: Props = $props();
</script>

<div class={['authored stack tinted', { failed }]} data-author={author}>
  <div class="first-line">
    <span class="label">{label}</span>
    {#if gist}<span class="gist one-line">{gist}</span>{/if}
    {#if tag}<span class="tag solid">{tag}</span>{/if}
  </div>
  {@render children()}
</div>

<style>
  .authored {
    gap: 0.05rem;
    padding: 0.36rem 0.6rem 0.4rem 0.8rem;
  }

  .failed {
    background: var(--author-bar);
    outline: 1.5px dashed var(--author);
    outline-offset: -1.5px;
  }

  .first-line {
    align-items: baseline;
    display: flex;
    gap: 0.6rem;
    justify-content: space-between;
  }

  .label {
    color: var(--author);
    flex: none;
    font-size: var(--small);
    font-weight: 650;
    max-width: 100%;
  }

  /* Beside a tag, a long label wraps. */
  .label:has(+ .tag) {
    flex-shrink: 1;
  }

  .gist {
    color: var(--muted);
    font-size: 0.9rem;
    line-height: 1.3;
  }

  [data-author='tool'] .gist {
    color: var(--text);
    font: 650 1rem / 1.2 var(--mono);
  }
</style>
