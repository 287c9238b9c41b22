import { oneAtATime } from '../../api/one-at-a-time';
import type { Comparison, Hit } from '../../api/types';
import { getCall } from '../../kit/state/context';
import { Query } from './query.svelte';

const PAGE = 25;

/** The saved comparisons that match a query, as far as they have been fetched. */
export class Shelf {
  readonly query = new Query();
  /** `null` until the first answer. */
  comparisons = $state.raw<Comparison[] | null>(null);
  hasMore = $state(false);

  /** Fetches the first page of a new query, or as many again as are shown. */
  readonly refresh = oneAtATime(() => this.#fetch());

  readonly #call = getCall();
  #hits = $state.raw<Hit[]>([]);
  /** The key of the query that the list answers. */
  #answered = $state('');
  #wantsMore = false;

  /** Whether the list is still that of an earlier query. */
  get isStale(): boolean {
    return this.#answered !== this.query.key;
  }

  hitsIn({ runs }: Comparison): Hit[] {
    return this.#hits.filter((hit) => runs.some(({ id }) => id === hit.run));
  }

  showMore(): Promise<void> {
    this.#wantsMore = true;
    return this.refresh();
  }

  /** The ids of all that match, fetched or not. */
  matching(): Promise<string[]> {
    return this.#call({ command: 'matching', ...this.query.asked });
  }

  async #fetch(): Promise<void> {
    const { key, asked } = this.query;
    const shown = this.isStale ? [] : (this.comparisons ?? []);
    const kept = this.#wantsMore ? shown : [];
    const limit = this.#wantsMore ? PAGE : Math.max(PAGE, shown.length);
    this.#wantsMore = false;

    const page = await this.#call({ command: 'library', ...asked, offset: kept.length, limit });
    if (key !== this.query.key) return;
    // A comparison saved meanwhile pushes one that we already have onto this page.
    const fresh = page.comparisons.filter(({ id }) => !kept.some((known) => known.id === id));
    const isOfFresh = (hit: Hit) => fresh.some(({ runs }) => runs.some(({ id }) => id === hit.run));
    this.comparisons = [...kept, ...fresh];
    this.#hits = [...(kept.length > 0 ? this.#hits : []), ...page.hits.filter(isOfFresh)];
    this.hasMore = page.has_more;
    this.#answered = key;
  }
}
