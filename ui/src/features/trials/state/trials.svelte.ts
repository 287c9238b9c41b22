import { createContext } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type {
  Mark,
  Preparation,
  Problem,
  ScenarioInfo,
  TrialReport,
  TrialRequest,
  Update,
} from '../../../api/types';
import {
  getCall,
  getCatalog,
  getLibraryNews,
  getProblems,
  getRouter,
  getToast,
} from '../../../kit/state/context';
import { count } from '../../../kit/text/format';
import { getLineup, getNavigator, getQuestion, getViewer } from '../../../run/state/context';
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
  readonly sets = new Watched(() => this.#call({ command: 'trial_sets' }));
  /** What has stopped a set, by its id. */
  readonly troubles = new SvelteMap<string, Problem>();
  /** The model that a set is waiting for, by the set's id. */
  readonly preparing = new SvelteMap<string, { model: string; preparation: Preparation }>();

  readonly #call = getCall();
  readonly #catalog = getCatalog();
  readonly #libraryNews = getLibraryNews();
  readonly #problems = getProblems();
  readonly #router = getRouter();
  readonly #toast = getToast();
  readonly #viewer = getViewer();
  readonly #navigator = getNavigator();
  readonly #question = getQuestion();
  readonly #lineup = getLineup();
  readonly #news = new SvelteMap<string, number>();
  /** It is kept, so that the way back from a run needs no wait. */
  #latest: { set: string; report: Watched<TrialReport> } | null = null;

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
    return news.reduce((sum, changes) => sum + changes, this.#libraryNews.changes);
  }

  reportOf(set: string): Watched<TrialReport> {
    if (this.#latest?.set !== set) {
      const report = new Watched(() => this.#call({ command: 'trial_report', set }));
      this.#latest = { set, report };
    }
    return this.#latest.report;
  }

  async show(set: string): Promise<void> {
    const report = this.reportOf(set);
    if (!report.value) await report.refresh();
    this.shown = set;
    this.#router.show('trials');
  }

  /** Proposes what Compare would run next, or trials like earlier ones. */
  setUp(like?: TrialReport): void {
    const { settings } = this.#lineup;
    if (!settings) return;
    void this.#problems.attempt(async () => {
      this.proposal = like ? likeEarlier(like, settings) : likeCompare(this.#question, settings);
    });
  }

  setUpFor(scenario: ScenarioInfo): void {
    const { overview } = this.#catalog;
    if (overview) this.proposal = ofScenario(scenario, overview.settings);
  }

  /** This and the following reject with a Problem. */
  async start(request: TrialRequest): Promise<void> {
    const { id } = await this.#call({ command: 'start_trials', request });
    this.chart = null;
    await this.show(id);
  }

  async cancel(set: string): Promise<void> {
    await this.#call({ command: 'cancel_trials', set });
  }

  async resume(set: string, retries_failed: boolean): Promise<void> {
    this.troubles.delete(set);
    this.preparing.delete(set);
    await this.#call({ command: 'resume_trials', set, retries_failed });
    this.#outdate(set);
  }

  async judgeAgain(set: string): Promise<void> {
    try {
      const runs = await this.#call({ command: 'judge_trials', set });
      this.#toast.say(`Judged ${count(runs, 'run')} again.`);
    } finally {
      // Some may have been judged before a problem.
      this.#outdate(set);
    }
  }

  async delete(set: string): Promise<void> {
    const marks = this.reportOf(set).value?.marks ?? [];
    await this.#call({ command: 'delete_trials', set });
    await this.sets.refresh();
    this.shown = this.#latest = null;
    await this.#navigator.leaveDeleted(marks.map(({ comparison }) => comparison));
  }

  /** Shows a run of a list in Compare. */
  async openRun(listing: Listing, at: number): Promise<void> {
    const mark = listing.marks[at];
    if (!mark) return;
    await this.#navigator.showComparison(mark.comparison);
    this.visited = { ...listing, at };
    this.listing = null;
    const lane = this.#viewer.laneOf(mark.run);
    if (lane) await this.#navigator.showRun(lane.run);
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
