<!-- A short text, with the parts that it had before struck through. -->
<script lang="ts">
  import { rewording } from './rewording';

  let { before, now }: { before: string; now: string } = $props();
</script>

<!-- Most screen readers do not announce struck text, so unseen words say it. -->
{#each rewording(before, now) as { removed, text }, index (index)}
  {index > 0 ? ', ' : ''}{#if removed && text}
    <span class="unseen">was</span><del>{removed}</del>
    <span class="unseen">now</span>{text}
  {:else if removed}
    <span class="unseen">no longer</span><del>{removed}</del>
  {:else}
    {text}
  {/if}
{/each}

<style>
  del {
    color: var(--muted);
    font-weight: 440;
  }
</style>
