import { createContext } from 'svelte';
import type { Command } from '../../api/types';
import { getCall, getLibraryNews, getRouter } from '../../kit/state/context';
import { getNavigator, getViewer } from '../../run/state/context';
import { Shelf } from './shelf.svelte';

/** The saved comparisons: what the Library lists, and changes to them. */
export class Library {
  readonly shelf = new Shelf();
  readonly #call = getCall();
  readonly #libraryNews = getLibraryNews();
  readonly #router = getRouter();
  readonly #viewer = getViewer();
  readonly #navigator = getNavigator();

  /** Shows the whole Library, newest first. */
  showAll(): void {
    this.shelf.query.clear();
    this.#router.show('library');
  }

  /** Afterwards the list and the Compare screen are true again. Rejects with a Problem. */
  async change(comparison: string, command: Command): Promise<void> {
    await this.#call(command);
    if (command.command === 'delete') await this.#navigator.leaveDeleted(command.comparisons);
    else if (comparison === this.#viewer.comparison?.id) await this.#viewer.reload();
    this.#libraryNews.changes += 1;
  }
}

export const [getLibrary, setLibrary] = createContext<Library>();
