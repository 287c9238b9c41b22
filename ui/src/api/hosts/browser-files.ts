// The files that a browser lets a page read. As in the engine, a folder's hidden ones are left out.

import { refuse } from '../problem';

export interface Found {
  /** With the folders that lead to it from the one that was given. */
  name: string;
  /** Rejects with a Problem. */
  read: () => Promise<File>;
}

export async function chooseFiles(inFolder: boolean): Promise<Found[]> {
  const input = document.createElement('input');
  input.type = 'file';
  input.multiple = true;
  input.webkitdirectory = inFolder;
  await new Promise((closed) => {
    input.onchange = input.oncancel = closed;
    input.click();
  });
  const found = [...(input.files ?? [])].map(foundAs);
  return found.filter(({ name }) => !name.includes('/.')).sort(byName);
}

/** It must be called during the drop event, after which the browser empties the transfer. */
export async function droppedFiles({ items }: DataTransfer): Promise<Found[]> {
  const listings = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (!entry?.isDirectory) return file ? [foundAs(file)] : [];
    const found = await filesUnder(entry);
    if (found.length > 0) return found;
    return [refused(entry, 'The folder has no files.', 'Choose one with traces in it.')];
  });
  return (await Promise.all(listings)).flat().sort(byName);
}

async function filesUnder(entry: FileSystemEntry): Promise<Found[]> {
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((got, failed) =>
        (entry as FileSystemFileEntry).file(got, failed),
      );
      return [{ name: nameOf(entry), read: async () => file }];
    }
    const entries = await entriesOf(entry as FileSystemDirectoryEntry);
    const shown = entries.filter(({ name }) => !name.startsWith('.'));
    return (await Promise.all(shown.map(filesUnder))).flat();
  } catch {
    return [refused(entry, 'The browser cannot read it.', 'Check that you may read it.')];
  }
}

/** A reader gives a folder's entries in batches, and then an empty one. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((got, failed) =>
      reader.readEntries(got, failed),
    );
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

function foundAs(file: File): Found {
  return { name: file.webkitRelativePath || file.name, read: async () => file };
}

function refused(entry: FileSystemEntry, cause: string, remedy: string): Found {
  return { name: nameOf(entry), read: async () => refuse(cause, remedy) };
}

function nameOf({ fullPath }: FileSystemEntry): string {
  return fullPath.slice(1);
}

function byName(a: Found, b: Found): number {
  return a.name < b.name ? -1 : 1;
}
