<!-- The screen that is chosen. Only Compare is needed at launch. -->
<script lang="ts">
  import type { Overview } from '../api/types';
  import CompareScreen from '../compare/CompareScreen.svelte';
  import { onDemand } from '../parts/on-demand.svelte';
  import Interlude from '../stage/Interlude.svelte';
  import type { App } from '../state/app.svelte';

  const DiffScreen = onDemand(() => import('../diff/DiffScreen.svelte'));
  const LessonPanel = onDemand(() => import('../lessons/LessonPanel.svelte'));
  const LessonsScreen = onDemand(() => import('../lessons/LessonsScreen.svelte'));
  const LessonTrials = onDemand(() => import('../lessons/LessonTrials.svelte'));
  const LibraryScreen = onDemand(() => import('../library/LibraryScreen.svelte'));
  const ModelsScreen = onDemand(() => import('../models/ModelsScreen.svelte'));
  const ReceiverScreen = onDemand(() => import('../receiver/ReceiverScreen.svelte'));
  const SeatScreen = onDemand(() => import('../seat/SeatScreen.svelte'));
  const TalkScreen = onDemand(() => import('../stage/talk/TalkScreen.svelte'));
  const TrialsScreen = onDemand(() => import('../trials/TrialsScreen.svelte'));
  const WorkshopScreen = onDemand(() => import('../workshop/WorkshopScreen.svelte'));

  let { app, overview }: { app: App; overview: Overview } = $props();
</script>

<div class="beside">
  {#if app.lessons.current}<LessonPanel {app} {overview} />{/if}
  <div class="screen">
    {#if app.stage.isOn && app.stage.trouble && app.stage.item}
      <Interlude title={app.stage.item.title} />
    {:else if app.screen === 'compare' && app.seat.taken}
      <SeatScreen {app} {overview} />
    {:else if app.screen === 'diff' && app.diffed}
      <DiffScreen {app} {overview} pair={app.diffed} />
    {:else if app.screen === 'compare' && app.lessons.showsTrials}
      <LessonTrials {app} />
    {:else if app.screen === 'compare'}
      <CompareScreen {app} {overview} />
    {:else if app.screen === 'trials'}
      <TrialsScreen {app} />
    {:else if app.screen === 'workshop'}
      <WorkshopScreen {app} {overview} />
    {:else if app.screen === 'lessons'}
      <LessonsScreen {app} />
    {:else if app.screen === 'talk'}
      <TalkScreen {app} {overview} />
    {:else if app.screen === 'models'}
      <ModelsScreen {app} {overview} />
    {:else if app.screen === 'receiver'}
      <ReceiverScreen {app} {overview} />
    {:else}
      <LibraryScreen {app} {overview} />
    {/if}
  </div>
</div>

<style>
  .beside {
    display: flex;
    flex: 1;
  }

  .screen {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  @media (width < 900px) {
    .beside {
      flex-direction: column;
    }
  }
</style>
