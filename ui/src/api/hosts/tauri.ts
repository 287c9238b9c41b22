// The desktop window: one command in, one channel out, and what only a window has.

import { Channel, invoke } from '@tauri-apps/api/core';
import { listen, TauriEvent } from '@tauri-apps/api/event';
import { callThrough } from '../call';
import { PASTED, type Host, type Parcel } from '../host';
import { toProblem } from '../problem';
import type { Answer, Update } from '../types';

export { isTauri as insideTauri } from '@tauri-apps/api/core';

export const tauriHost: Host = {
  call: (command) => invoke<Answer>('call', { command }),
  pickGguf: () => invoke<string | null>('pick_gguf'),
  pickFolder: () => invoke<string | null>('pick_folder'),
  fullScreen: { set: (isOn) => invoke('set_full_screen', { isOn }) },
  saveFile: (name, text) => invoke<boolean>('save_file', { name, text }),
  setTitle: (title) => void invoke('set_title', { title }),
  watchMenu: (chosen) => void listen<string>('menu', ({ payload }) => chosen(payload)),

  listen(listener) {
    const channel = new Channel<Update[]>((updates) => listener.updated(updates));
    invoke('listen', { channel }).then(
      () => listener.connected(),
      (thrown) => listener.disconnected(toProblem(thrown)),
    );
  },

  intake: {
    pick: async (what) =>
      parcelsOf(await invoke<string[]>('pick_traces', { folders: what === 'folders' })),

    ofText: (text) => ({ name: PASTED, send: (id) => call({ command: 'import_text', id, text }) }),

    watchDrops(watcher) {
      type Dragged = { paths: string[] };
      void listen<Dragged>(TauriEvent.DRAG_ENTER, ({ payload }) =>
        watcher.hovering(payload.paths.length > 0),
      );
      void listen(TauriEvent.DRAG_LEAVE, () => watcher.hovering(false));
      void listen<Dragged>(TauriEvent.DRAG_DROP, ({ payload }) => {
        watcher.hovering(false);
        watcher.dropped(Promise.resolve(parcelsOf(payload.paths)));
      });
    },

    watchLaunches(opened) {
      const take = () => opened(invoke<string[]>('take_files').then(parcelsOf));
      // It listens first, so that no file can come between the two.
      void listen('files', take).then(take);
    },
  },
};

const call = callThrough(tauriHost);

/** The engine opens the folders itself, so all paths go in one request. */
function parcelsOf(paths: string[]): Parcel[] {
  const [name] = paths;
  return name ? [{ name, send: (id) => call({ command: 'import', id, paths }) }] : [];
}
