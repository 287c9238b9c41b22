<script lang="ts">
  import CompareScreen from '../compare/CompareScreen.svelte';
  import ForkDialog from '../compare/fork/ForkDialog.svelte';
  import DiffScreen from '../diff/DiffScreen.svelte';
  import ExportDialog from '../exporting/ExportDialog.svelte';
  import DropTarget from '../importing/DropTarget.svelte';
  import ImportDialog from '../importing/ImportDialog.svelte';
  import LessonPanel from '../lessons/LessonPanel.svelte';
  import LessonsScreen from '../lessons/LessonsScreen.svelte';
  import LessonTrials from '../lessons/LessonTrials.svelte';
  import LibraryScreen from '../library/LibraryScreen.svelte';
  import ModelsScreen from '../models/ModelsScreen.svelte';
  import ReceiverScreen from '../receiver/ReceiverScreen.svelte';
  import SeatScreen from '../seat/SeatScreen.svelte';
  import { steerStage } from '../stage/keys';
  import Overlays from '../stage/Overlays.svelte';
  import PackDialog from '../stage/pack/PackDialog.svelte';
  import RecordingNote from '../stage/RecordingNote.svelte';
  import StageBar from '../stage/StageBar.svelte';
  import TalkScreen from '../stage/talk/TalkScreen.svelte';
  import type { App } from '../state/app.svelte';
  import { setResume } from '../state/forks';
  import SetUp from '../trials/setup/SetUp.svelte';
  import TrialsScreen from '../trials/TrialsScreen.svelte';
  import WorkshopScreen from '../workshop/WorkshopScreen.svelte';
  import Notices from './Notices.svelte';
  import ToastView from './ToastView.svelte';
  import TopBar from './TopBar.svelte';

  let { app }: { app: App } = $props();

  setResume((run) => (app.forking = { run, moment: null }));

  /** The user may be coming back from editing a scenario elsewhere. */
  function catchUpOnFolders() {
    const hasOwn = app.overview?.scenarios.some(({ folder }) => folder);
    if (hasOwn || app.workshop.shelf?.own.length) app.inBackground(app.refreshOverview());
  }

  function warnIfUnsaved(event: Event) {
    if (!app.workshop.isSaved) event.preventDefault();
  }

  $effect.pre(() => {
    document.documentElement.toggleAttribute('data-presenting', app.stage.isOn);
  });
</script>

<!-- It listens before any screen does, so the presenter's keys come first. -->
<svelte:window
  onkeydown={(event) => steerStage(event, app)}
  onfocus={catchUpOnFolders}
  onbeforeunload={warnIfUnsaved}
/>

<div class="shell">
  {#if app.stage.isOn}<StageBar {app} /><Overlays {app} />{:else}<TopBar {app} />{/if}
  {#if app.stage.understudy.onShow && app.viewer.comparison}
    <RecordingNote
      comparison={app.viewer.comparison}
      otherPrompt={app.stage.understudy.onShow.otherPrompt}
    />
  {/if}
  <Notices {app} />
  {#if app.launched && app.overview}
    <div class="beside">
      {#if app.lessons.current}<LessonPanel {app} overview={app.overview} />{/if}
      <div class="screen">
        {#if app.screen === 'compare' && app.seat.taken}
          <SeatScreen {app} overview={app.overview} />
        {:else if app.screen === 'diff' && app.diffed}
          <DiffScreen {app} overview={app.overview} pair={app.diffed} />
        {:else if app.screen === 'compare' && app.lessons.showsTrials}
          <LessonTrials {app} />
        {:else if app.screen === 'compare'}
          <CompareScreen {app} overview={app.overview} />
        {:else if app.screen === 'trials'}
          <TrialsScreen {app} />
        {:else if app.screen === 'workshop'}
          <WorkshopScreen {app} overview={app.overview} />
        {:else if app.screen === 'lessons'}
          <LessonsScreen {app} />
        {:else if app.screen === 'talk'}
          <TalkScreen {app} overview={app.overview} />
        {:else if app.screen === 'models'}
          <ModelsScreen {app} overview={app.overview} />
        {:else if app.screen === 'receiver'}
          <ReceiverScreen {app} overview={app.overview} />
        {:else}
          <LibraryScreen {app} overview={app.overview} />
        {/if}
      </div>
    </div>
    {#if app.forking}
      <ForkDialog
        {app}
        overview={app.overview}
        point={app.forking}
        onclose={() => (app.forking = null)}
      />
    {/if}
    {#if app.packs.shown}<PackDialog {app} overview={app.overview} />{/if}
    <SetUp {app} overview={app.overview} />
    {#if app.exporting}
      <ExportDialog {app} subject={app.exporting} onclose={() => (app.exporting = null)} />
    {/if}
  {/if}
  {#if app.intake}
    <DropTarget {app} intake={app.intake} />
    {#if app.importer.isShown}<ImportDialog {app} intake={app.intake} />{/if}
  {/if}
  <ToastView text={app.toast.text} />
</div>

<style>
  .shell {
    display: flex;
    flex-direction: column;
    min-height: 100vh;
  }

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
