import { createContext } from 'svelte';
import type { Host, Listener } from '../../api/host';
import type { Catalog } from '../../kit/state/catalog.svelte';
import type { Problems } from '../../kit/state/problems.svelte';
import type { Navigator } from '../../run/state/navigator';
import type { Viewer } from '../../run/state/viewer.svelte';

interface Surroundings {
  host: Host;
  catalog: Catalog;
  problems: Problems;
  viewer: Viewer;
  navigator: Navigator;
}

/** Catches up with the engine, at launch and after an outage. */
export class Connection {
  /** Whether the first screen has been fetched. */
  launched = $state(false);

  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** `others` speaks for the stores that only the window has. */
  open(others?: Omit<Listener, 'disconnected'>): void {
    const { host, problems } = this.#around;
    host.listen({
      connected: () => {
        problems.outage = null;
        void problems.attempt(() => this.#catchUp()).then(() => (this.launched = true));
        others?.connected();
      },
      disconnected: (problem) => (problems.outage = problem),
      updated: (updates) => others?.updated(updates),
    });
  }

  /** The first screen waits for this, so whatever can be asked at once is. */
  async #catchUp(): Promise<void> {
    const { catalog, viewer, navigator } = this.#around;
    const overview = catalog.refresh();
    if (viewer.comparison) return void (await Promise.all([overview, viewer.reload()]));

    const newest = navigator.findNewest();
    await Promise.all([overview, newest.catch(() => undefined)]);
    await navigator.openNewest(newest);
  }
}

export const [getConnection, setConnection] = createContext<Connection>();
