<!-- Every place that a model can come from. -->
<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';
  import { getOverview } from '../../kit/state/context';
  import {
    ANY_SERVER,
    LOCAL,
    ownServerPages,
    presetPage,
    PRICES,
    YOURS,
    type Page,
  } from './choice/pages';

  let { current, open }: { current: Page; open: (page: Page) => void } = $props();

  const overview = $derived(getOverview());

  const presets = (wanted: boolean) =>
    overview.providers.filter(({ hosted }) => hosted === wanted).map(presetPage);
  const groups: [heading: string, pages: Page[]][] = $derived([
    ['', [YOURS, PRICES]],
    ['On this computer', [LOCAL, ...presets(false)]],
    ['Hosted', presets(true)],
    ['Elsewhere', [...ownServerPages(overview), ANY_SERVER]],
  ]);
</script>

<nav aria-label="Models">
  {#each groups as [heading, pages] (heading)}
    <div>
      {#if heading}<h2 class="eyebrow">{heading}</h2>{/if}
      {#each pages as page (page.id)}
        <button
          aria-current={page.id === current.id ? 'page' : undefined}
          onclick={() => open(page)}
        >
          <span class="one-line">{page.title}</span>
          {#if page.kind === 'server' && page.preset && page.preset.key.place !== 'none'}
            <span role="img" aria-label="has a key" title="Has a key"><Icon name="key" /></span>
          {/if}
        </button>
      {/each}
    </div>
  {/each}
</nav>

<style>
  nav {
    display: grid;
    gap: 0.9rem;
    grid-template-columns: minmax(0, 1fr);
  }

  h2 {
    padding: 0.2rem 0.7rem 0.3rem;
  }

  button {
    border-radius: var(--radius);
    display: flex;
    font-weight: 520;
    gap: 0.5rem;
    justify-content: space-between;
    max-width: 100%;
    padding: 0.27rem 0.7rem;
    width: 100%;
  }

  button:hover {
    background: var(--line);
  }

  button[aria-current] {
    background: var(--text);
    color: var(--surface);
    font-weight: 620;
  }

  @media (width < 760px) {
    nav {
      gap: 0.4rem;
    }

    button {
      display: inline-flex;
      width: auto;
    }
  }
</style>
