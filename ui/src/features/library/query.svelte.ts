import { NO_FILTER } from '../../api/filter';
import type { FacetKind, Filter } from '../../api/types';
import { ANY_TIME, boundsOf } from './period';

/** What the Library is narrowed to. */
export class Query {
  search = $state('');
  facets = $state<Partial<Record<FacetKind, string | null>>>({});
  starred = $state(false);
  /** Their runs can be thousands, so they are left out unless asked for. */
  withTrials = $state(false);
  period = $state({ ...ANY_TIME });

  get words(): string {
    return this.search.trim();
  }

  get asked(): { search: string; filter: Filter } {
    const { facets, starred, period, withTrials } = this;
    return {
      search: this.words,
      filter: {
        ...NO_FILTER,
        ...facets,
        starred,
        without_trials: !withTrials,
        ...boundsOf(period),
      },
    };
  }

  /** Equal for two queries that ask the same. */
  get key(): string {
    return JSON.stringify(this.asked);
  }

  get isFiltered(): boolean {
    const { without_trials, ...narrowing } = this.asked.filter;
    const isSet = (value: unknown) => value !== null && value !== false;
    return !without_trials || Object.values(narrowing).some(isSet);
  }

  clearFilters(): void {
    this.facets = {};
    this.starred = false;
    this.withTrials = false;
    this.period = { ...ANY_TIME };
  }

  clear(): void {
    this.search = '';
    this.clearFilters();
  }
}
