<script lang="ts">
  import type { Host } from '../../api/host';
  import DropTarget from '../../features/importing/DropTarget.svelte';
  import { getImporter } from '../../features/importing/importer.svelte';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import { getStageSteering } from '../../features/presenting/keys';
  import Overlays from '../../features/presenting/Overlays.svelte';
  import RecordingNote from '../../features/presenting/RecordingNote.svelte';
  import { getStage } from '../../features/presenting/stage.svelte';
  import { getUnderstudy } from '../../features/presenting/understudy.svelte';
  import { getTalk } from '../../features/talk/talk.svelte';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import { getCatalog, getProblems, getRouter, getToast } from '../../kit/state/context';
  import { getViewer } from '../../run/state/context';
  import { getWorkshop } from '../../screens/workshop/state/workshop.svelte';
  import { getConnection } from '../frame/connection.svelte';
  import Notices from '../frame/Notices.svelte';
  import WindowTitle from '../frame/WindowTitle.svelte';
  import Dialogs from './Dialogs.svelte';
  import { followMenu } from './menu';
  import { SCREENS } from './screens';
  import Screens from './Screens.svelte';
  import StageBar from './StageBar.svelte';
  import { provideWindowStores } from './stores';
  import ToastView from './ToastView.svelte';
  import TopBar from './TopBar.svelte';
  import { followEngine } from './updates';

  const ImportDialog = onDemand(() => import('../../features/importing/ImportDialog.svelte'));

  let { host }: { host: Host } = $props();

  // svelte-ignore state_referenced_locally (a window has one host)
  provideWindowStores(host);
  followEngine();
  followMenu();

  const catalog = getCatalog();
  const connection = getConnection();
  const importer = getImporter();
  const lessons = getLessons();
  const router = getRouter();
  const stage = getStage();
  const talk = getTalk();
  const toast = getToast();
  const understudy = getUnderstudy();
  const viewer = getViewer();
  const workshop = getWorkshop();
  const { inBackground } = getProblems();
  const steerStage = getStageSteering();
  const shown = $derived(
    (router.shows('compare') && (lessons.playing?.lesson ?? viewer.comparison)?.title) ||
      SCREENS[router.screen]?.title,
  );

  /** The user may be coming back from editing a scenario elsewhere. */
  function catchUpOnFolders() {
    const { overview } = catalog;
    const hasOwn = workshop.shelf?.own.length || overview?.scenarios.some(({ folder }) => folder);
    if (router.shows('workshop') && !workshop.draft) inBackground(workshop.publish());
    else if (hasOwn) inBackground(catalog.refresh());
  }

  function warnIfUnsaved(event: Event) {
    if (!workshop.isSaved || !talk.isSaved) event.preventDefault();
  }

  $effect.pre(() => {
    document.documentElement.toggleAttribute('data-presenting', stage.isOn);
  });
</script>

<!-- It listens before any screen does, so the presenter's keys come first. -->
<svelte:window onkeydown={steerStage} onfocus={catchUpOnFolders} onbeforeunload={warnIfUnsaved} />

<div class="shell">
  {#if stage.isOn}<StageBar /><Overlays />{:else}<TopBar />{/if}
  {#if understudy.onShow && viewer.comparison}
    <RecordingNote comparison={viewer.comparison} otherPrompt={understudy.onShow.otherPrompt} />
  {/if}
  <Notices />
  {#if connection.launched && catalog.overview}
    <Screens />
    <Dialogs />
    <WindowTitle shown={shown ?? ''} />
  {/if}
  <!-- An import that began sooner could lose the screen to the comparison that opens at launch. -->
  {#if connection.launched && host.intake}
    <DropTarget intake={host.intake} />
    {#if importer.isShown}<ImportDialog intake={host.intake} />{/if}
  {/if}
  <ToastView text={toast.text} />
</div>
