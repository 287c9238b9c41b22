<!-- The dialogs that can be opened from more than one screen. -->
<script lang="ts">
  import type { Overview } from '../../api/types';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import type { App } from '../frame/app.svelte';

  const ExportDialog = onDemand(() => import('../../features/exporting/ExportDialog.svelte'));
  const FactsDialog = onDemand(() => import('../../run/verdict/FactsDialog.svelte'));
  const ForkDialog = onDemand(() => import('../../run/debugging/fork/ForkDialog.svelte'));
  const PackDialog = onDemand(() => import('../../features/packs/PackDialog.svelte'));
  const SetupDialog = onDemand(() => import('../../features/setup/SetupDialog.svelte'));
  const NewTrialsDialog = onDemand(
    () => import('../../features/trials/setup/NewTrialsDialog.svelte'),
  );

  let { app, overview }: { app: App; overview: Overview } = $props();

  const { proposal } = $derived(app.trials);
  const proposed = $derived(overview.scenarios.find(({ id }) => id === proposal?.scenario));
  const { askingFor } = $derived(app.verdicts);
  // The judge may have been corrected since the run. A stranger's scenario may only share a name.
  const judging = $derived.by(() => {
    if (!askingFor) return undefined;
    const { scenario, from_file } = askingFor.setup;
    const current = overview.scenarios.find(({ id }) => id === scenario && !from_file);
    return current ?? app.viewer.scenarios.of(askingFor)?.info;
  });
</script>

{#if app.showsSetup}<SetupDialog {app} {overview} onclose={() => (app.showsSetup = false)} />{/if}
{#if app.forking}
  <ForkDialog {app} {overview} point={app.forking} onclose={() => (app.forking = null)} />
{/if}
{#if askingFor && judging}
  <FactsDialog
    {app}
    run={askingFor}
    scenario={judging}
    onclose={() => (app.verdicts.askingFor = null)}
  />
{/if}
{#if app.packs.shown}<PackDialog {app} {overview} />{/if}
{#if proposal && proposed}
  <NewTrialsDialog
    {app}
    {overview}
    {proposal}
    first={proposed}
    onclose={() => (app.trials.proposal = null)}
  />
{/if}
{#if app.exporting}
  <ExportDialog {app} subject={app.exporting} onclose={() => (app.exporting = null)} />
{/if}
