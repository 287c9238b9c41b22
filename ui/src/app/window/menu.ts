// What the items of the desktop window's menu do. The menu itself is built in `src-tauri/src`.

import { getExporter } from '../../features/exporting/exporter.svelte';
import { getImporter } from '../../features/importing/importer.svelte';
import { getStage } from '../../features/presenting/stage.svelte';
import { isDialogOpen } from '../../kit/parts/dialogs';
import { getHost, getRouter } from '../../kit/state/context';
import { getConnection } from '../frame/connection.svelte';
import { getOpenDialogs } from '../frame/open-dialogs.svelte';
import { getTheme } from '../frame/theme.svelte';
import { LASTING_SCREENS } from './screens';

const CONTROL = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

/** The window takes these keys before the page sees them, so they are only listed here. */
export const MENU_KEYS = [
  { keys: [`${CONTROL}O`], does: 'Import' },
  { keys: [`${CONTROL}E`], does: 'Export the open comparison' },
  { keys: [`${CONTROL},`], does: 'Setup' },
  { keys: LASTING_SCREENS.map((_, index) => CONTROL + (index + 1)), does: 'Go to a screen' },
];

/** To be called while the shell starts. */
export function followMenu(): void {
  const [host, connection, router] = [getHost(), getConnection(), getRouter()];
  const [theme, openDialogs, stage] = [getTheme(), getOpenDialogs(), getStage()];
  const [importer, exporter] = [getImporter(), getExporter()];

  function choose(item: string): void {
    if (item === 'theme') return theme.toggle();
    // The rest would cover a dialog, or throw away what has been typed into it.
    if (!connection.launched || isDialogOpen()) return;
    if (item === 'present') return stage.start();
    if (item === 'keys') return void (openDialogs.keys = true);

    // Presenter mode has no top bar, and so no way back from where these lead.
    stage.stop();
    if (item === 'import') importer.show();
    else if (item === 'export') exporter.offerOpenComparison();
    else if (item === 'setup') openDialogs.setup = true;
    else router.screen = LASTING_SCREENS.find((id) => item === `screen:${id}`) ?? router.screen;
  }

  host.watchMenu?.(choose);
}
