<script lang="ts">
  import { count } from '../text/format';
  import { isImage } from '../text/images';

  const MOST_ON_A_CARD = 4;

  let { urls, brief = false }: { urls: string[]; brief?: boolean } = $props();
  let broken = $state.raw<string[]>([]);

  const shown = $derived(brief ? urls.slice(0, MOST_ON_A_CARD) : urls);
</script>

{#if urls.length > 0}
  <div class={['line', { brief }]}>
    {#each shown as url, index (index)}
      {#if isImage(url) && !broken.includes(url)}
        <img
          src={url}
          alt="Image {index + 1} of this step"
          decoding="async"
          onerror={() => (broken = [...broken, url])}
        />
      {:else}
        <p class="small muted">An image that cannot be shown.</p>
      {/if}
    {/each}
    {#if urls.length > shown.length}
      <p class="small muted">{count(urls.length - shown.length, 'more image')}</p>
    {/if}
  </div>
{/if}

<style>
  div {
    margin-block: 0.2rem;
  }

  /* White, since a transparent drawing is mostly made for a light page. */
  img {
    background: white;
    border: 1px solid var(--line-strong);
    border-radius: 0.3rem;
    max-width: 100%;
  }

  .brief img {
    max-height: 6rem;
  }
</style>
