import { createContext } from 'svelte';
import type { Listener } from '../../api/host';
import { getCatalog, getHost, getProblems } from '../../kit/state/context';
import { getNavigator, getViewer } from '../../run/state/context';

/** Catches up with the engine, at launch and after an outage. */
export class Connection {
  /** Whether the first screen has been fetched. */
  launched = $state(false);

  readonly #host = getHost();
  readonly #catalog = getCatalog();
  readonly #problems = getProblems();
  readonly #viewer = getViewer();
  readonly #navigator = getNavigator();

  /** `others` speaks for the stores that only the window has. */
  open(others?: Omit<Listener, 'disconnected'>): void {
    this.#host.listen({
      connected: () => {
        this.#problems.outage = null;
        void this.#problems.attempt(() => this.#catchUp()).then(() => (this.launched = true));
        others?.connected();
      },
      disconnected: (problem) => (this.#problems.outage = problem),
      updated: (updates) => others?.updated(updates),
    });
  }

  /** The first screen waits for this, so whatever can be asked at once is. */
  async #catchUp(): Promise<void> {
    const overview = this.#catalog.refresh();
    if (this.#viewer.comparison) return void (await Promise.all([overview, this.#viewer.reload()]));

    const newest = this.#navigator.findNewest();
    await Promise.all([overview, newest.catch(() => undefined)]);
    await this.#navigator.openNewest(newest);
  }
}

export const [getConnection, setConnection] = createContext<Connection>();
