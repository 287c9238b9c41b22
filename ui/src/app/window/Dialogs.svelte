<!-- The dialogs that can be opened from more than one screen. -->
<script lang="ts">
  import { getExporter } from '../../features/exporting/exporter.svelte';
  import { getPacks } from '../../features/packs/packs.svelte';
  import { getTrials } from '../../features/trials/state/trials.svelte';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import { getOverview } from '../../kit/state/context';
  import { getRunner, getVerdicts, getViewer } from '../../run/state/context';
  import { getOpenDialogs } from '../frame/open-dialogs.svelte';

  const ExportDialog = onDemand(() => import('../../features/exporting/ExportDialog.svelte'));
  const FactsDialog = onDemand(() => import('../../run/verdict/FactsDialog.svelte'));
  const ForkDialog = onDemand(() => import('../../run/debugging/fork/ForkDialog.svelte'));
  const PackDialog = onDemand(() => import('../../features/packs/PackDialog.svelte'));
  const SetupDialog = onDemand(() => import('../../features/setup/SetupDialog.svelte'));
  const NewTrialsDialog = onDemand(
    () => import('../../features/trials/setup/NewTrialsDialog.svelte'),
  );

  const exporter = getExporter();
  const openDialogs = getOpenDialogs();
  const packs = getPacks();
  const runner = getRunner();
  const trials = getTrials();
  const verdicts = getVerdicts();
  const viewer = getViewer();
  const overview = $derived(getOverview());
  const { proposal } = $derived(trials);
  const proposed = $derived(overview.scenarios.find(({ id }) => id === proposal?.scenario));
  const { askingFor } = $derived(verdicts);
  // The judge may have been corrected since the run. A stranger's scenario may only share a name.
  const judging = $derived.by(() => {
    if (!askingFor) return undefined;
    const { scenario, from_file } = askingFor.setup;
    const current = overview.scenarios.find(({ id }) => id === scenario && !from_file);
    return current ?? viewer.scenarios.of(askingFor)?.info;
  });
</script>

{#if openDialogs.setup}<SetupDialog onclose={() => (openDialogs.setup = false)} />{/if}
{#if runner.forking}
  <ForkDialog point={runner.forking} onclose={() => (runner.forking = null)} />
{/if}
{#if askingFor && judging}
  <FactsDialog run={askingFor} scenario={judging} onclose={() => (verdicts.askingFor = null)} />
{/if}
{#if packs.shown}<PackDialog />{/if}
{#if proposal && proposed}
  <NewTrialsDialog {proposal} first={proposed} onclose={() => (trials.proposal = null)} />
{/if}
{#if exporter.subject}
  <ExportDialog subject={exporter.subject} onclose={() => (exporter.subject = null)} />
{/if}
