<!-- One dialog for the whole of an import: choosing, waiting, and what came of it. -->
<script lang="ts">
  import type { Intake } from '../../api/host';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import { getProblems } from '../../kit/state/context';
  import { getNavigator } from '../../run/state/context';
  import { getLibrary } from '../library/library.svelte';
  import ChooseTraces from './ChooseTraces.svelte';
  import FileReports from './FileReports.svelte';
  import { getImporter } from './importer.svelte';
  import ImportStatus from './ImportStatus.svelte';
  import { runsIn, summarise, tallyOf } from './report';

  let { intake }: { intake: Intake } = $props();

  const importer = getImporter();
  const library = getLibrary();
  const navigator = getNavigator();
  const { attempt } = getProblems();
  const { progress, report } = $derived(importer);
  const onclose = () => (importer.isShown = false);
  const hasSeveral = $derived(report !== null && runsIn(tallyOf(report.files)) > 1);
  const toLibrary = { label: 'Show in the Library', run: async () => library.showAll() };

  function open(comparison: string) {
    onclose();
    void attempt(() => navigator.showComparison(comparison));
  }
</script>

<!-- Each stage has a dialog of its own, so that the focus begins at its first control. -->
{#if progress}
  <Dialog title="Importing" {onclose}>
    <ImportStatus {progress} />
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
    <ChooseTraces {intake} />
  </Dialog>
{/if}
