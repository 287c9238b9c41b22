import { SvelteMap } from 'svelte/reactivity';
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
import type { App } from '../../../app/frame/app.svelte';
import { count } from '../../../kit/text/format';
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
  readonly sets: Watched<TrialSets>;
  /** What has stopped a set, by its id. */
  readonly troubles = new SvelteMap<string, Problem>();
  /** The model that a set is waiting for, by the set's id. */
  readonly preparing = new SvelteMap<string, { model: string; preparation: Preparation }>();

  readonly #app: App;
  readonly #news = new SvelteMap<string, number>();
  /** It is kept, so that the way back from a run needs no wait. */
  #latest: { set: string; report: Watched<TrialReport> } | null = null;

  constructor(app: App) {
    this.#app = app;
    this.sets = new Watched(() => app.call({ command: 'trial_sets' }));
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
    return news.reduce((sum, changes) => sum + changes, this.#app.libraryChanges);
  }

  reportOf(set: string): Watched<TrialReport> {
    if (this.#latest?.set !== set) {
      const report = new Watched(() => this.#app.call({ command: 'trial_report', set }));
      this.#latest = { set, report };
    }
    return this.#latest.report;
  }

  async show(set: string): Promise<void> {
    const report = this.reportOf(set);
    if (!report.value) await report.refresh();
    this.shown = set;
    this.#app.screen = 'trials';
  }

  /** Proposes what Compare would run next, or trials like earlier ones. */
  setUp(like?: TrialReport): void {
    const { upcoming, question } = this.#app;
    if (!upcoming) return;
    void this.#app.attempt(async () => {
      const { settings } = upcoming;
      this.proposal = like ? likeEarlier(like, settings) : likeCompare(question, settings);
    });
  }

  setUpFor(scenario: ScenarioInfo): void {
    const { overview } = this.#app;
    if (overview) this.proposal = ofScenario(scenario, overview.settings);
  }

  /** This and the following reject with a Problem. */
  async start(request: TrialRequest): Promise<void> {
    const { id } = await this.#app.call({ command: 'start_trials', request });
    this.chart = null;
    await this.show(id);
  }

  async cancel(set: string): Promise<void> {
    await this.#app.call({ command: 'cancel_trials', set });
  }

  async resume(set: string, retries_failed: boolean): Promise<void> {
    this.troubles.delete(set);
    this.preparing.delete(set);
    await this.#app.call({ command: 'resume_trials', set, retries_failed });
    this.#outdate(set);
  }

  async judgeAgain(set: string): Promise<void> {
    const app = this.#app;
    try {
      const runs = await app.call({ command: 'judge_trials', set });
      app.toast.say(`Judged ${count(runs, 'run')} again.`);
    } finally {
      // Some may have been judged before a problem.
      this.#outdate(set);
    }
  }

  async delete(set: string): Promise<void> {
    const app = this.#app;
    const marks = this.reportOf(set).value?.marks ?? [];
    await app.call({ command: 'delete_trials', set });
    await this.sets.refresh();
    this.shown = this.#latest = null;
    if (!marks.some(({ comparison }) => comparison === app.viewer.comparison?.id)) return;
    app.viewer.close();
    await app.navigator.openNewest();
  }

  /** Shows a run of a list in Compare. */
  async openRun(listing: Listing, at: number): Promise<void> {
    const app = this.#app;
    const mark = listing.marks[at];
    if (!mark) return;
    await app.navigator.showComparison(mark.comparison);
    this.visited = { ...listing, at };
    this.listing = null;
    const lane = app.viewer.laneOf(mark.run);
    if (lane) await app.navigator.showRun(lane.run);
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
