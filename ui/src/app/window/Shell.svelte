<script lang="ts">
  import { onMount } from 'svelte';
  import DropTarget from '../../features/importing/DropTarget.svelte';
  import { steerStage } from '../../features/presenting/keys';
  import Overlays from '../../features/presenting/Overlays.svelte';
  import RecordingNote from '../../features/presenting/RecordingNote.svelte';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import { setResume } from '../../run/state/forks';
  import type { App } from '../frame/app.svelte';
  import Notices from '../frame/Notices.svelte';
  import WindowTitle from '../frame/WindowTitle.svelte';
  import Dialogs from './Dialogs.svelte';
  import { chooseFromMenu } from './menu';
  import Screens from './Screens.svelte';
  import StageBar from './StageBar.svelte';
  import ToastView from './ToastView.svelte';
  import TopBar from './TopBar.svelte';

  const ImportDialog = onDemand(() => import('../../features/importing/ImportDialog.svelte'));

  let { app }: { app: App } = $props();

  setResume((run) => (app.forking = { run, moment: null }));

  onMount(() => app.host.watchMenu?.((item) => chooseFromMenu(app, item)));

  /** The user may be coming back from editing a scenario elsewhere. */
  function catchUpOnFolders() {
    const { workshop, screen, overview } = app;
    const hasOwn = workshop.shelf?.own.length || overview?.scenarios.some(({ folder }) => folder);
    if (screen === 'workshop' && !workshop.draft) app.inBackground(workshop.publish());
    else if (hasOwn) app.inBackground(app.refreshOverview());
  }

  function warnIfUnsaved(event: Event) {
    if (!app.workshop.isSaved || !app.talk.isSaved) event.preventDefault();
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
    <Screens {app} overview={app.overview} />
    <Dialogs {app} overview={app.overview} />
    <WindowTitle {app} />
  {/if}
  <!-- An import that began sooner could lose the screen to the comparison that opens at launch. -->
  {#if app.launched && app.host.intake}
    <DropTarget {app} intake={app.host.intake} />
    {#if app.importer.isShown}<ImportDialog {app} intake={app.host.intake} />{/if}
  {/if}
  <ToastView text={app.toast.text} />
</div>

<style>
  .shell {
    display: flex;
    flex-direction: column;
    min-height: 100vh;
  }
</style>
