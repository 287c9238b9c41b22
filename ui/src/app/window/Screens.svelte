<!-- The screen that is chosen. Only Compare is needed at launch. -->
<script lang="ts">
  import type { Overview } from '../../api/types';
  import Interlude from '../../features/presenting/Interlude.svelte';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import CompareScreen from '../../screens/compare/CompareScreen.svelte';
  import type { App } from '../frame/app.svelte';

  const DiffScreen = onDemand(() => import('../../screens/diff/DiffScreen.svelte'));
  const LessonPanel = onDemand(() => import('../../screens/lessons/LessonPanel.svelte'));
  const LessonsScreen = onDemand(() => import('../../screens/lessons/LessonsScreen.svelte'));
  const LessonTrials = onDemand(() => import('../../screens/lessons/LessonTrials.svelte'));
  const LibraryScreen = onDemand(() => import('../../screens/library/LibraryScreen.svelte'));
  const ModelsScreen = onDemand(() => import('../../screens/models/ModelsScreen.svelte'));
  const ReceiverScreen = onDemand(() => import('../../screens/receiver/ReceiverScreen.svelte'));
  const SeatScreen = onDemand(() => import('../../screens/seat/SeatScreen.svelte'));
  const TalkScreen = onDemand(() => import('../../screens/talk/TalkScreen.svelte'));
  const TrialsScreen = onDemand(() => import('../../screens/trials/TrialsScreen.svelte'));
  const WorkshopScreen = onDemand(() => import('../../screens/workshop/WorkshopScreen.svelte'));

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
