<script lang="ts">
  import { untrack } from 'svelte';
  import ComparisonRow from '../../features/library/ComparisonRow.svelte';
  import { getLibrary } from '../../features/library/library.svelte';
  import { Shelf } from '../../features/library/shelf.svelte';
  import Segments from '../../kit/parts/Segments.svelte';
  import { getLibraryNews, getProblems } from '../../kit/state/context';
  import CopyableLines from './CopyableLines.svelte';
  import { getReceiver } from './receiver.svelte';
  import ReceiverSwitch from './ReceiverSwitch.svelte';
  import { LANGUAGES, recipeFor, type Language } from './recipes';

  const MOST_SHOWN = 5;

  const library = getLibrary();
  const libraryNews = getLibraryNews();
  const receiver = getReceiver();
  const { inBackground } = getProblems();

  const newest = new Shelf();
  const received = $derived(
    newest.comparisons?.filter(({ id }) => receiver.arrivals.has(id)) ?? [],
  );
  let language = $state<Language>('python');

  $effect(() => {
    if (libraryNews.changes > 0) untrack(() => inBackground(newest.refresh()));
  });
</script>

<main class="one-column">
  <header class="stack">
    <h1 class="screen-title">Receiver</h1>
    <p class="muted">
      Watch your own agent as it runs. Passlight takes OpenTelemetry traces over HTTP, from this
      computer only.
    </p>
  </header>
  <ReceiverSwitch {receiver} />

  {#if receiver.isOn || received.length > 0}
    <section class="stack" aria-label="Received runs">
      <h2 class="eyebrow">Received runs</h2>
      {#if received.length > 0}
        <ul class="panel rows">
          {#each received.slice(0, MOST_SHOWN) as comparison (comparison.id)}
            <ComparisonRow {comparison} shelf={newest} />
          {/each}
        </ul>
        {#if received.length > MOST_SHOWN}
          <p>
            <button class="link" onclick={() => library.showAll()}> More in the Library </button>
          </p>
        {/if}
      {:else if receiver.status.spans > 0}
        <!-- They were known already, or came before this page was opened. -->
        <p class="muted">The spans so far are in the Library. New ones appear here.</p>
      {:else}
        <p class="muted">Run your agent, and it appears here with its first span.</p>
      {/if}
    </section>
  {/if}

  <section class="stack" aria-label="Point your agent here">
    <h2 class="eyebrow">Point your agent here</h2>
    <Segments label="Language" options={LANGUAGES} bind:value={language} />
    {#each recipeFor(language, receiver.url) as lines (lines.title)}
      <CopyableLines {...lines} />
    {/each}
  </section>
</main>
