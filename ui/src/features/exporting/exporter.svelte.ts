import { createContext } from 'svelte';
import { getCatalog, getProblems, getRouter } from '../../kit/state/context';
import { getViewer } from '../../run/state/context';
import { subjectOf, type Subject } from './subject';

const NOTHING_OPEN = {
  cause: 'There is nothing to export yet.',
  remedy: 'Run a comparison, or open one from the Library.',
};

export class Exporter {
  /** What the export dialog is open for. */
  subject = $state.raw<Subject | null>(null);

  readonly #catalog = getCatalog();
  readonly #problems = getProblems();
  readonly #router = getRouter();
  readonly #viewer = getViewer();

  /** Opens the dialog for the comparison in Compare, with that behind it. */
  offerOpenComparison(): void {
    if (!this.#viewer.comparison || !this.#catalog.overview)
      return void (this.#problems.current = NOTHING_OPEN);
    const runs = this.#viewer.turns.flat().map(({ run }) => run);
    this.#router.show('compare');
    this.subject = subjectOf({ ...this.#viewer.comparison, runs }, this.#catalog.overview.bots);
  }
}

export const [getExporter, setExporter] = createContext<Exporter>();
