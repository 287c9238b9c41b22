import type { Update } from '../../api/types';
import { getImporter } from '../../features/importing/importer.svelte';
import { getPacks } from '../../features/packs/packs.svelte';
import { getTrials } from '../../features/trials/state/trials.svelte';
import { getCatalog, getLibraryNews, getProblems } from '../../kit/state/context';
import { getNavigator, getViewer } from '../../run/state/context';
import { getReceiver } from '../../screens/receiver/receiver.svelte';
import { getConnection } from '../frame/connection.svelte';

/** Hands each update of the engine to the stores that it concerns. To be called while the shell starts. */
export function followEngine(): void {
  const { inBackground } = getProblems();
  const [catalog, libraryNews] = [getCatalog(), getLibraryNews()];
  const [viewer, navigator, trials] = [getViewer(), getNavigator(), getTrials()];
  const [importer, receiver, packs] = [getImporter(), getReceiver(), getPacks()];

  function noteArrival(comparison: string): void {
    receiver.arrivals.add(comparison);
    libraryNews.changes += 1;
    if (comparison === viewer.comparison?.id) inBackground(navigator.reloadImported());
  }

  function updated(updates: Update[]): void {
    viewer.receive(updates);
    for (const update of updates) {
      trials.receive(update);
      if (update.type === 'packing') packs.receive(update);
      if (update.type === 'download') catalog.downloads.receive(update.download);
      if (update.type === 'importing') importer.receive(update.import);
      if (update.type === 'receiver') receiver.receive(update.status);
      if (update.type === 'received') noteArrival(update.comparison);
      if (update.type === 'missed') libraryNews.changes += 1;
      if (endsRun(update)) libraryNews.runsEnded += 1;
    }
    if (updates.some(outdatesOverview)) inBackground(catalog.refresh());
  }

  getConnection().open({ connected: () => inBackground(receiver.catchUp()), updated });
}

function endsRun(update: Update): boolean {
  return update.type === 'run' && update.run.outcome.status !== 'running';
}

/** A download changes what is on disk, and a run may have downloaded its model. */
function outdatesOverview(update: Update): boolean {
  if (update.type === 'download') return update.download.state.state !== 'going';
  return update.type === 'missed' || endsRun(update);
}
