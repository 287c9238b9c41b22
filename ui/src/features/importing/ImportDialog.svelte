<!-- One dialog for the whole of an import: choosing, waiting, and what came of it. -->
<script lang="ts">
  import type { Intake } from '../../api/host';
  import type { App } from '../../app/frame/app.svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import ChooseTraces from './ChooseTraces.svelte';
  import FileReports from './FileReports.svelte';
  import ImportStatus from './ImportStatus.svelte';
  import { runsIn, summarise, tallyOf } from './report';

  let { app, intake }: { app: App; intake: Intake } = $props();

  const { importer } = $derived(app);
  const { progress, report } = $derived(importer);
  const onclose = () => (importer.isShown = false);
  const hasSeveral = $derived(report !== null && runsIn(tallyOf(report.files)) > 1);
  const toLibrary = { label: 'Show in the Library', run: async () => app.navigator.showLibrary() };

  function open(comparison: string) {
    onclose();
    void app.attempt(() => app.navigator.showComparison(comparison));
  }
</script>

<!-- Each stage has a dialog of its own, so that the focus begins at its first control. -->
{#if progress}
  <Dialog title="Importing" {onclose}>
    <ImportStatus
      {progress}
      cancelling={importer.cancelling}
      oncancel={() => app.attempt(() => importer.cancel())}
    />
  </Dialog>
{:else if report}
  <Dialog
    title="Import report"
    subtitle={summarise(report)}
    action={hasSeveral ? toLibrary : undefined}
    dismiss="Close"
    {onclose}
  >
    <FileReports files={report.files} onopen={open} />
  </Dialog>
{:else}
  <Dialog
    title="Import traces"
    subtitle="Step through a run of any agent. It stays on this computer."
    {onclose}
  >
    <ChooseTraces {intake} onchoose={(parcels) => app.importFrom(parcels)} />
  </Dialog>
{/if}
