import type { ImportReport } from '../../api/types';
import type { App } from '../../app/frame/app.svelte';
import { needsAttention, onlyComparison, summarise } from './report';

/** Opens a run that came alone. Gives whether the report has more to say than the screen then does. */
export async function finishImport(app: App, report: ImportReport): Promise<boolean> {
  app.libraryChanges += 1;
  const only = onlyComparison(report);
  // Whoever has closed the dialog is busy with something else by now.
  if (!only || !app.importer.isShown) {
    app.inBackground(app.navigator.reloadImported());
    return true;
  }
  await app.attempt(() => app.navigator.showComparison(only));
  if (report.files.some(needsAttention)) return true;
  app.toast.say(summarise(report));
  return false;
}
