<script lang="ts">
  import type { Overview } from '../api/types';
  import { modelName } from '../models/address';
  import Preparing from '../models/local/Preparing.svelte';
  import ProblemNote from '../parts/ProblemNote.svelte';
  import type { App } from '../state/app.svelte';
  import { sharedProblem } from '../story/ending';
  import { titleOf } from '../text/format';
  import { isFree } from '../text/money';
  import AskBar from './ask/AskBar.svelte';
  import Provenance from './ask/Provenance.svelte';
  import Inspector from './inspector/Inspector.svelte';
  import { releaseFocusAfterClick, steerByKey } from './keys';
  import LanePreviews from './lane/LanePreviews.svelte';
  import LaneView from './lane/LaneView.svelte';
  import Transport from './timeline/Transport.svelte';

  let { app, overview }: { app: App; overview: Overview } = $props();

  const { viewer, cursor } = $derived(app);
  const titles = $derived(viewer.lanes.map(({ run }) => titleOf(run.setup.bot, overview.bots)));
  const chosen = $derived(viewer.lanes[cursor.lane]);
  const moment = $derived(chosen?.moments[cursor.positionIn(cursor.lane)]);
  const shared = $derived(sharedProblem(viewer.lanes.map(({ run }) => run)));
  const showsCost = $derived(viewer.lanes.some(({ run }) => !isFree(run.setup.price)));
  const problem = $derived(viewer.problem ?? shared);

  // Playing stops when the screen is left.
  $effect(() => () => app.cursor.pause());
</script>

<svelte:window
  onkeydown={(event) => chosen && steerByKey(event, cursor)}
  onclick={releaseFocusAfterClick}
/>

<main>
  <AskBar {app} />
  <Provenance {app} {overview} />
  {#each viewer.preparations as { model, preparation } (model)}
    <div class="panel preparing"><Preparing name={modelName(model, overview)} {preparation} /></div>
  {/each}
  {#if problem && !app.outage}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}

  {#if chosen && moment}
    <div class="workspace">
      <div class="lanes">
        {#each viewer.lanes as lane, index (lane.run.id)}
          <LaneView
            {lane}
            {index}
            {cursor}
            {overview}
            {showsCost}
            differences={viewer.differences}
            problemShownAbove={shared !== null}
          />
        {/each}
      </div>
      <Inspector
        lane={chosen}
        {moment}
        {overview}
        call={app.call}
        modelCalls={app.modelCalls}
        problemShownAbove={shared !== null}
        announce={!(viewer.running && cursor.following)}
      />
    </div>
  {:else}
    <LanePreviews bots={overview.bots} scenario={app.question.scenario} />
  {/if}
</main>

{#if chosen}<Transport lanes={viewer.lanes} {titles} {cursor} />{/if}

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.55rem;
    padding: var(--gap) 1rem;
  }

  .preparing {
    padding: 0.7rem 1rem 0.9rem;
  }

  /* It takes the height that is left and scrolls inside. In a low window, the page scrolls. */
  .workspace {
    contain: size;
    display: grid;
    flex: 1;
    gap: var(--gap);
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) max(21.5rem, 27%);
    min-height: clamp(24rem, 100vh - 6rem, 28rem);
  }

  /* The lanes share their rows, so that heads and verdicts line up. */
  .lanes {
    column-gap: var(--gap);
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    grid-template-rows: auto minmax(0, 1fr) auto;
  }

  /* Here only the chosen lane is shown. */
  @media (width < 900px) {
    .workspace {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
