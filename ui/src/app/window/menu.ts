// What the items of the desktop window's menu do. The menu itself is built in `src-tauri/src`.

import { exportOpen } from '../../features/exporting/subject';
import { isDialogOpen } from '../../kit/parts/dialogs';
import type { App } from '../frame/app.svelte';
import { LASTING_SCREENS } from './screens';

const CONTROL = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

/** The window takes these keys before the page sees them, so they are only listed here. */
export const MENU_KEYS = [
  { keys: [`${CONTROL}O`], does: 'Import' },
  { keys: [`${CONTROL}E`], does: 'Export the open comparison' },
  { keys: [`${CONTROL},`], does: 'Setup' },
  { keys: LASTING_SCREENS.map((_, index) => CONTROL + (index + 1)), does: 'Go to a screen' },
];

export function chooseFromMenu(app: App, item: string): void {
  if (item === 'theme') return app.theme.toggle();
  // The rest would cover a dialog, or throw away what has been typed into it.
  if (!app.launched || isDialogOpen()) return;
  if (item === 'present') return app.stage.start();
  if (item === 'keys') return void (app.showsKeys = true);

  // Presenter mode has no top bar, and so no way back from where these lead.
  app.stage.stop();
  if (item === 'import') app.importer.show();
  else if (item === 'export') exportOpen(app);
  else if (item === 'setup') app.showsSetup = true;
  else app.screen = LASTING_SCREENS.find((screen) => item === `screen:${screen}`) ?? app.screen;
}
