import { createContext } from 'svelte';
import type { Catalog } from '../../kit/state/catalog.svelte';
import type { Problems } from '../../kit/state/problems.svelte';
import type { Router } from '../../kit/state/router.svelte';
import type { Viewer } from '../../run/state/viewer.svelte';
import { subjectOf, type Subject } from './subject';

const NOTHING_OPEN = {
  cause: 'There is nothing to export yet.',
  remedy: 'Run a comparison, or open one from the Library.',
};

interface Surroundings {
  catalog: Catalog;
  problems: Problems;
  router: Router;
  viewer: Viewer;
}

export class Exporter {
  /** What the export dialog is open for. */
  subject = $state.raw<Subject | null>(null);

  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Opens the dialog for the comparison in Compare, with that behind it. */
  offerOpenComparison(): void {
    const { catalog, problems, router, viewer } = this.#around;
    if (!viewer.comparison || !catalog.overview) return void (problems.current = NOTHING_OPEN);
    const runs = viewer.turns.flat().map(({ run }) => run);
    router.show('compare');
    this.subject = subjectOf({ ...viewer.comparison, runs }, catalog.overview.bots);
  }
}

export const [getExporter, setExporter] = createContext<Exporter>();
