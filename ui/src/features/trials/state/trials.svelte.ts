import { createContext } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { Call } from '../../../api/call';
import type {
  Mark,
  Preparation,
  Problem,
  ScenarioInfo,
  TrialReport,
  TrialRequest,
  TrialSets,
  Update,
} from '../../../api/types';
import type { Catalog } from '../../../kit/state/catalog.svelte';
import type { LibraryNews } from '../../../kit/state/library-news.svelte';
import type { Problems } from '../../../kit/state/problems.svelte';
import type { Router } from '../../../kit/state/router.svelte';
import type { Toast } from '../../../kit/state/toast.svelte';
import { count } from '../../../kit/text/format';
import type { Lineup } from '../../../run/state/lineup.svelte';
import type { Navigator } from '../../../run/state/navigator';
import type { QuestionForm } from '../../../run/state/question.svelte';
import type { Viewer } from '../../../run/state/viewer.svelte';
import type { ChartId } from '../charts/charts';
import { likeCompare, likeEarlier, ofScenario } from './proposals';
import { Watched } from './watched.svelte';

/** The runs behind a mark, as they were when it was opened. */
export interface Listing {
  set: string;
  title: string;
  detail: string;
  /** The name of the mark, which gets the focus back. */
  label: string;
  marks: Mark[];
  /** The place of the run that was opened last. */
  at: number;
}

interface Surroundings {
  call: Call;
  catalog: Catalog;
  libraryNews: LibraryNews;
  problems: Problems;
  router: Router;
  toast: Toast;
  viewer: Viewer;
  navigator: Navigator;
  question: QuestionForm;
  lineup: Lineup;
}

/** Which set of trials is on show, and what can be done with one. */
export class Trials {
  /** The id of the set on the Trials screen. Without one, it lists them all. */
  shown = $state<string | null>(null);
  chart = $state<ChartId | null>(null);
  /** What the dialog for new trials begins with, while it is open. */
  proposal = $state.raw<TrialRequest | null>(null);
  listing = $state.raw<Listing | null>(null);
  /** The list from which the run in Compare was opened. */
  visited = $state.raw<Listing | null>(null);
  readonly sets: Watched<TrialSets>;
  /** What has stopped a set, by its id. */
  readonly troubles = new SvelteMap<string, Problem>();
  /** The model that a set is waiting for, by the set's id. */
  readonly preparing = new SvelteMap<string, { model: string; preparation: Preparation }>();

  readonly #around: Surroundings;
  readonly #news = new SvelteMap<string, number>();
  /** It is kept, so that the way back from a run needs no wait. */
  #latest: { set: string; report: Watched<TrialReport> } | null = null;

  constructor(around: Surroundings) {
    this.#around = around;
    this.sets = new Watched(() => around.call({ command: 'trial_sets' }));
  }

  receive(update: Update): void {
    if (update.type === 'trials') {
      if (update.trouble) this.troubles.set(update.set, update.trouble);
      this.#outdate(update.set);
    } else if (update.type === 'preparing') {
      const { comparison: set, model, preparation } = update;
      if (preparation) this.preparing.set(set, { model, preparation });
      else if (this.preparing.get(set)?.model === model) this.preparing.delete(set);
    }
  }

  /** A number that grows whenever a set, or without one any set, may have changed. */
  changesTo(set?: string): number {
    const news = set ? [this.#news.get(set) ?? 0] : [...this.#news.values()];
    return news.reduce((sum, changes) => sum + changes, this.#around.libraryNews.changes);
  }

  reportOf(set: string): Watched<TrialReport> {
    if (this.#latest?.set !== set) {
      const report = new Watched(() => this.#around.call({ command: 'trial_report', set }));
      this.#latest = { set, report };
    }
    return this.#latest.report;
  }

  async show(set: string): Promise<void> {
    const report = this.reportOf(set);
    if (!report.value) await report.refresh();
    this.shown = set;
    this.#around.router.show('trials');
  }

  /** Proposes what Compare would run next, or trials like earlier ones. */
  setUp(like?: TrialReport): void {
    const { lineup, question } = this.#around;
    const { settings } = lineup;
    if (!settings) return;
    void this.#around.problems.attempt(async () => {
      this.proposal = like ? likeEarlier(like, settings) : likeCompare(question, settings);
    });
  }

  setUpFor(scenario: ScenarioInfo): void {
    const { overview } = this.#around.catalog;
    if (overview) this.proposal = ofScenario(scenario, overview.settings);
  }

  /** This and the following reject with a Problem. */
  async start(request: TrialRequest): Promise<void> {
    const { id } = await this.#around.call({ command: 'start_trials', request });
    this.chart = null;
    await this.show(id);
  }

  async cancel(set: string): Promise<void> {
    await this.#around.call({ command: 'cancel_trials', set });
  }

  async resume(set: string, retries_failed: boolean): Promise<void> {
    this.troubles.delete(set);
    this.preparing.delete(set);
    await this.#around.call({ command: 'resume_trials', set, retries_failed });
    this.#outdate(set);
  }

  async judgeAgain(set: string): Promise<void> {
    const { call, toast } = this.#around;
    try {
      const runs = await call({ command: 'judge_trials', set });
      toast.say(`Judged ${count(runs, 'run')} again.`);
    } finally {
      // Some may have been judged before a problem.
      this.#outdate(set);
    }
  }

  async delete(set: string): Promise<void> {
    const { call, navigator } = this.#around;
    const marks = this.reportOf(set).value?.marks ?? [];
    await call({ command: 'delete_trials', set });
    await this.sets.refresh();
    this.shown = this.#latest = null;
    await navigator.leaveDeleted(marks.map(({ comparison }) => comparison));
  }

  /** Shows a run of a list in Compare. */
  async openRun(listing: Listing, at: number): Promise<void> {
    const { navigator, viewer } = this.#around;
    const mark = listing.marks[at];
    if (!mark) return;
    await navigator.showComparison(mark.comparison);
    this.visited = { ...listing, at };
    this.listing = null;
    const lane = viewer.laneOf(mark.run);
    if (lane) await navigator.showRun(lane.run);
  }

  async goBack(): Promise<void> {
    if (!this.visited) return;
    await this.show(this.visited.set);
    this.listing = this.visited;
  }

  #outdate(set: string): void {
    this.#news.set(set, (this.#news.get(set) ?? 0) + 1);
  }
}

export const [getTrials, setTrials] = createContext<Trials>();
