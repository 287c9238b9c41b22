<script lang="ts">
  import { YOURS, type Page } from './choice/pages';
  import LocalPage from './local/LocalPage.svelte';
  import PageList from './PageList.svelte';
  import PricesPage from './prices/PricesPage.svelte';
  import ServerPage from './server/ServerPage.svelte';
  import YoursPage from './yours/YoursPage.svelte';

  let page = $state.raw<Page>(YOURS);
  let heading: HTMLElement;

  function open(next: Page) {
    page = next;
    // The button that was pressed may go with the old page, and would take the focus along.
    heading.focus();
  }
</script>

<main>
  <PageList current={page} {open} />
  <section class="stack spaced" aria-label={page.title}>
    <h1 class="screen-title" tabindex="-1" bind:this={heading}>{page.title}</h1>
    {#if page.kind === 'server'}
      {#key page}<ServerPage {page} />{/key}
    {:else if page.kind === 'local'}
      <LocalPage />
    {:else if page.kind === 'prices'}
      <PricesPage />
    {:else}
      <YoursPage {open} />
    {/if}
  </section>
</main>

<style>
  main {
    align-items: start;
    display: grid;
    gap: 1.5rem 2.5rem;
    grid-template-columns: 13rem minmax(0, 1fr);
    margin: 0 auto;
    max-width: 72rem;
    padding: 2rem 1rem;
    width: 100%;
  }

  h1 {
    outline: none;
    scroll-margin-top: 6rem;
  }

  @media (width < 760px) {
    main {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
