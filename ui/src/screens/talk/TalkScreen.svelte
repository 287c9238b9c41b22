<!-- Everything that a speaker prepares. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import { getPacks } from '../../features/packs/packs.svelte';
  import { getStage } from '../../features/presenting/stage.svelte';
  import { getTalk } from '../../features/talk/talk.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getProblems } from '../../kit/state/context';
  import Readiness from './Readiness.svelte';
  import Rehearsals from './Rehearsals.svelte';
  import ResetDialog from './ResetDialog.svelte';
  import RunningOrder from './RunningOrder.svelte';

  const lessons = getLessons();
  const packs = getPacks();
  const stage = getStage();
  const talk = getTalk();
  const { inBackground } = getProblems();
  let isResetting = $state(false);

  onMount(() => inBackground(Promise.all([talk.load(), lessons.reloadShelf()])));
</script>

<main>
  <header class="line">
    <div class="stack">
      <h1 class="screen-title">Talk</h1>
      <p class="muted">
        Arrange what you will show, and check that it works with the network down.
      </p>
    </div>
    <button class="button primary" onclick={() => stage.start()}>
      <Icon name="present" />Start the talk <kbd>F5</kbd>
    </button>
  </header>

  <div class="column downward">
    {#if talk.isLoaded}
      <RunningOrder />
      <Rehearsals />
    {/if}
  </div>

  <div class="column downward">
    <Readiness />
    <section class="stack" aria-label="Audience">
      <h2>Audience</h2>
      <p class="small muted">Between two audiences, clear what the first one answered.</p>
      <p>
        <button class="button" aria-haspopup="dialog" onclick={() => (isResetting = true)}>
          Reset votes and progress
        </button>
      </p>
    </section>
    <section class="stack" aria-label="Class pack">
      <h2>Class pack</h2>
      <p class="small muted">The model and the lessons on a USB stick, so that nobody downloads.</p>
      <p class="line">
        <button class="button" aria-haspopup="dialog" onclick={() => packs.show('write')}>
          Write a class pack
        </button>
        <button class="button" aria-haspopup="dialog" onclick={() => packs.show('load')}>
          Load a class pack
        </button>
      </p>
    </section>
  </div>
</main>

{#if isResetting}<ResetDialog onclose={() => (isResetting = false)} />{/if}

<style>
  main {
    display: grid;
    gap: 1.75rem 3rem;
    grid-template-columns: minmax(0, 1fr) 23rem;
    margin: 0 auto;
    max-width: 72rem;
    padding: 2rem 1rem;
    width: 100%;
  }

  header {
    grid-column: 1 / -1;
    justify-content: space-between;
  }

  kbd {
    font-weight: 440;
  }

  .column {
    gap: 2rem;
  }

  @media (width < 900px) {
    main {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
