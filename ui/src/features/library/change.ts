// Changes to saved comparisons, after which the list and the Compare screen are true again.

import type { Command } from '../../api/types';
import type { App } from '../../app/frame/app.svelte';

export async function change(app: App, id: string, command: Command): Promise<void> {
  await app.call(command);
  if (command.command === 'delete') await leaveDeleted(app, command.comparisons);
  else if (id === app.viewer.comparison?.id) await app.viewer.reload();
  app.libraryChanges += 1;
}

export async function leaveDeleted(app: App, deleted: string[]): Promise<void> {
  if (!deleted.includes(app.viewer.comparison?.id ?? '')) return;
  app.viewer.close();
  await app.navigator.openNewest();
}
