<!-- A block of content in its author's colour, under a label that names the author too. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Author } from '../api/types';

  interface Props {
    author: Author;
    label: string;
    tag?: string;
    failed?: boolean;
    children: Snippet;
  }

  let { author, label, tag, failed = false, children }: Props = $props();
</script>

<div class={['authored stack', { failed }]} data-author={author}>
  <div class="label">
    {label}
    {#if tag}<span class="tag solid">{tag}</span>{/if}
  </div>
  {@render children()}
</div>

<style>
  .authored {
    background: var(--tint);
    border-radius: var(--radius);
    box-shadow: inset 0.22rem 0 var(--author);
    gap: 0.15rem;
    padding: 0.42rem 0.65rem 0.5rem 0.85rem;
  }

  .failed {
    background: repeating-linear-gradient(
      -45deg,
      var(--tint) 0 0.5rem,
      var(--surface) 0.5rem 0.7rem
    );
  }

  .label {
    align-items: center;
    color: var(--author);
    display: flex;
    font-size: var(--small);
    font-weight: 650;
    gap: 0.5rem;
    justify-content: space-between;
  }
</style>
