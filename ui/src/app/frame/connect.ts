// Keeps the app up to date with the engine: at launch, after an outage, and at each update.

import type { Update } from '../../api/types';
import type { App } from './app.svelte';

export function connect(app: App): void {
  app.host.listen({
    connected: () => {
      app.outage = null;
      void app.attempt(() => catchUp(app)).then(() => (app.launched = true));
    },
    disconnected: (problem) => (app.outage = problem),
    updated: (updates) => receive(app, updates),
  });
}

/** The first screen waits for this, so whatever can be asked at once is. */
async function catchUp(app: App): Promise<void> {
  const { viewer, navigator, receiver } = app;
  const overview = app.refreshOverview();
  if (!app.isReadOnly) app.inBackground(receiver.catchUp());
  if (viewer.comparison) return void (await Promise.all([overview, viewer.reload()]));

  const newest = navigator.findNewest();
  await Promise.all([overview, newest.catch(() => undefined)]);
  await navigator.openNewest(newest);
}

function receive(app: App, updates: Update[]): void {
  app.viewer.receive(updates);
  for (const update of updates) {
    app.trials.receive(update);
    if (update.type === 'packing') app.packs.receive(update);
    if (update.type === 'download') app.downloads.receive(update.download);
    if (update.type === 'importing') app.importer.receive(update.import);
    if (update.type === 'receiver') app.receiver.receive(update.status);
    if (update.type === 'received') noteArrival(app, update.comparison);
    if (update.type === 'missed') app.libraryChanges += 1;
    if (endsRun(update)) app.runsEnded += 1;
  }
  if (updates.some(outdatesOverview)) app.inBackground(app.refreshOverview());
}

function noteArrival(app: App, comparison: string): void {
  app.receiver.arrivals.add(comparison);
  app.libraryChanges += 1;
  if (comparison === app.viewer.comparison?.id) app.inBackground(app.navigator.reloadImported());
}

function endsRun(update: Update): boolean {
  return update.type === 'run' && update.run.outcome.status !== 'running';
}

/** A download changes what is on disk, and a run may have downloaded its model. */
function outdatesOverview(update: Update): boolean {
  if (update.type === 'download') return update.download.state.state !== 'going';
  return update.type === 'missed' || endsRun(update);
}
