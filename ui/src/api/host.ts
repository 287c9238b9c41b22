import type { Answer, Command, ImportReport, Problem, Update } from './types';

/** The way to the engine. Nothing outside this folder knows which one is in use. */
export interface Host {
  /** Whether it only reads a recording, with no engine behind it. */
  isReadOnly?: boolean;
  /** Rejects with a Problem. */
  call(command: Command): Promise<Answer>;
  listen(listener: Listener): void;
  /** Offers a text as a file. Gives false if the user dismissed that, and rejects with a Problem. */
  saveFile: (name: string, text: string) => Promise<boolean>;
  setTitle(title: string): void;
  /** Reports the id of each item that is chosen. Only the desktop window has a menu. */
  watchMenu?(chosen: (item: string) => void): void;
  /** Asks for a GGUF file and gives its path. A browser has no such dialog: it hides paths. */
  pickGguf?: () => Promise<string | null>;
  /** Asks for a folder and gives its path. In a browser, the path is typed. */
  pickFolder?: () => Promise<string | null>;
  fullScreen?: FullScreen;
  /** Absent if nothing can be imported. */
  intake?: Intake;
}

export interface FullScreen {
  set(isOn: boolean): Promise<void>;
  /** A browser leaves full screen by itself on Escape, and keeps that key from the page. */
  onLeft?(left: () => void): void;
}

/** How traces get to the engine. The window tells it their paths, and a browser uploads them. */
export interface Intake {
  /** Opens the system's dialog. Gives nothing if the user dismissed that. */
  pick(what: 'files' | 'folders'): Promise<Parcel[]>;
  ofText(text: string): Parcel;
  watchDrops(watcher: DropWatcher): void;
  /** Reports the files that Passlight was launched with, and those of any later launch. */
  watchLaunches?(opened: (parcels: Promise<Parcel[]>) => void): void;
}

/** What one request imports: a text, a file, or several files and folders. */
export interface Parcel {
  name: string;
  /** `id` names the import in its progress, and to cancel it. Rejects with a Problem. */
  send(id: string): Promise<ImportReport>;
}

export interface DropWatcher {
  hovering(isOver: boolean): void;
  /** Listing a folder takes a while. */
  dropped(parcels: Promise<Parcel[]>): void;
}

export const PASTED = 'Pasted text';

export interface Listener {
  /** Updates flow from now on. Called again after each reconnection. */
  connected(): void;
  disconnected(problem: Problem): void;
  updated(updates: Update[]): void;
}
