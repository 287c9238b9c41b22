// A browser hides paths, so it opens folders itself and uploads their files one by one.

import { PASTED, type DropWatcher, type Intake, type Parcel } from '../host';
import { refuse } from '../problem';
import type { ImportReport } from '../types';
import { chooseFiles, droppedFiles, type Found } from './browser-files';

/** The engine's limit. It is checked here too, to spare an upload that would be refused. */
const LARGEST_FILE = 2e9;

type Upload = (query: Record<string, string>, body: Blob) => Promise<ImportReport>;

export function browserIntake(upload: Upload): Intake {
  const parcelOf = ({ name, read }: Found): Parcel => ({
    name,
    send: async (id) => upload({ id, name }, await checked(read)),
  });

  return {
    pick: async (what) => (await chooseFiles(what === 'folders')).map(parcelOf),
    ofText: (text) => ({ name: PASTED, send: (id) => upload({ id }, new Blob([text])) }),
    watchDrops: (watcher) => watchDrops(watcher, parcelOf),
  };
}

async function checked(read: () => Promise<File>): Promise<File> {
  const file = await read();
  if (file.size > LARGEST_FILE)
    refuse('It holds more than 2 GB, which is the limit for one file.', 'Split it.');
  // An upload of an unreadable file would fail just as if the server were gone.
  const start = file.slice(0, 1).arrayBuffer();
  await start.catch(() =>
    refuse('The browser cannot read it.', 'Check that you may read it, and choose it again.'),
  );
  return file;
}

function watchDrops(watcher: DropWatcher, parcelOf: (found: Found) => Parcel): void {
  // A picture that is dragged within the page counts as a file too.
  let isFromPage = false;
  addEventListener('dragstart', () => (isFromPage = true));
  addEventListener('dragend', () => (isFromPage = false));

  const filesIn = ({ dataTransfer }: DragEvent) =>
    !isFromPage && dataTransfer?.types.includes('Files') ? dataTransfer : null;

  addEventListener('dragover', (event) => {
    if (!filesIn(event)) return;
    event.preventDefault();
    watcher.hovering(true);
  });
  addEventListener('dragleave', ({ relatedTarget }) => {
    if (!relatedTarget) watcher.hovering(false);
  });
  addEventListener('drop', (event) => {
    const files = filesIn(event);
    if (!files) return;
    event.preventDefault();
    watcher.hovering(false);
    watcher.dropped(droppedFiles(files).then((found) => found.map(parcelOf)));
  });
}
