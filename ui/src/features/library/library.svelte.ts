import { createContext } from 'svelte';
import type { Call } from '../../api/call';
import type { Command } from '../../api/types';
import type { LibraryNews } from '../../kit/state/library-news.svelte';
import type { Router } from '../../kit/state/router.svelte';
import type { Navigator } from '../../run/state/navigator';
import type { Viewer } from '../../run/state/viewer.svelte';
import { Shelf } from './shelf.svelte';

interface Surroundings {
  call: Call;
  libraryNews: LibraryNews;
  router: Router;
  viewer: Viewer;
  navigator: Navigator;
}

/** The saved comparisons: what the Library lists, and changes to them. */
export class Library {
  readonly shelf: Shelf;
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
    this.shelf = new Shelf(around.call);
  }

  /** Shows the whole Library, newest first. */
  showAll(): void {
    this.shelf.query.clear();
    this.#around.router.show('library');
  }

  /** Afterwards the list and the Compare screen are true again. Rejects with a Problem. */
  async change(comparison: string, command: Command): Promise<void> {
    const { call, libraryNews, viewer, navigator } = this.#around;
    await call(command);
    if (command.command === 'delete') await navigator.leaveDeleted(command.comparisons);
    else if (comparison === viewer.comparison?.id) await viewer.reload();
    libraryNews.changes += 1;
  }
}

export const [getLibrary, setLibrary] = createContext<Library>();
