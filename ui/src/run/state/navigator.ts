import type { Call } from '../../api/call';
import { NO_FILTER } from '../../api/filter';
import { oneAtATime } from '../../api/one-at-a-time';
import type { Run, StepPath } from '../../api/types';
import type { Catalog } from '../../kit/state/catalog.svelte';
import type { Router } from '../../kit/state/router.svelte';
import { withNewestFacts } from '../story/judging';
import type { Cursor } from './cursor.svelte';
import type { Lineup } from './lineup.svelte';
import type { QuestionForm } from './question.svelte';
import type { Viewer } from './viewer.svelte';

/** A longer run is shown before the rest of it has been read. */
const FIRST_STEPS = 600;

interface Surroundings {
  call: Call;
  catalog: Catalog;
  router: Router;
  viewer: Viewer;
  cursor: Cursor;
  question: QuestionForm;
  lineup: Lineup;
  /** Whether a run has been asked for, and is not on screen yet. */
  isStarting: () => boolean;
}

/** The ways to bring a comparison, a run or a step on screen. They reject with a Problem. */
export class Navigator {
  readonly #around: Surroundings;
  #opening: Promise<unknown> = Promise.resolve();
  #readingRest: Promise<unknown> = Promise.resolve();

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Of a long run, only the beginning is there when this settles. */
  async open(comparison: string): Promise<void> {
    const { viewer, cursor } = this.#around;
    await (this.#opening = viewer.open(comparison, FIRST_STEPS));
    this.enterComparison();
    if (!viewer.isPartial) return;
    cursor.goTo(0);
    this.readRest();
  }

  readRest(): void {
    if (!this.#around.viewer.isLoading) this.#readingRest = this.#reloadInPlace();
  }

  /** For going to a step, which may lie anywhere in a long run. */
  async openWhole(comparison: string): Promise<void> {
    const { viewer } = this.#around;
    if (comparison === viewer.comparison?.id && viewer.isPartial) await this.#readingRest;
    if (comparison === viewer.comparison?.id && !viewer.isPartial) return;
    await (this.#opening = viewer.open(comparison));
    this.enterComparison();
  }

  /** Opens the newest saved comparison, or else a bundled example. */
  async openNewest(newest = this.findNewest()): Promise<void> {
    const { catalog, viewer } = this.#around;
    const example = catalog.overview?.examples[0];
    try {
      const saved = await newest;
      if (saved) await this.open(saved);
    } finally {
      // The example needs no data folder, so it can be shown even if that one is broken.
      if (!viewer.comparison && example) await this.open(example.id);
    }
  }

  async findNewest(): Promise<string | undefined> {
    const filter = { ...NO_FILTER, without_trials: true };
    const asked = { command: 'library', search: '', filter, offset: 0, limit: 1 } as const;
    return (await this.#around.call(asked)).comparisons[0]?.id;
  }

  /** Opens a comparison, and makes its lanes those of the next run. */
  async showComparison(id: string): Promise<void> {
    await this.open(id);
    this.restoreLanes();
    this.#around.router.show('compare');
  }

  /** Opens a run's comparison at its turn and its lane, and at the moment with that key. */
  async showRun({ id, comparison, setup }: Run, key?: string): Promise<void> {
    const { viewer, cursor } = this.#around;
    await this.openWhole(comparison);
    this.showTurn(setup.turn);
    const lane = viewer.lanes.findIndex(({ run }) => run.id === id);
    if (lane >= 0) cursor.chooseLane(lane);
    cursor.goToEnd();
    const position = viewer.lanes[lane]?.moments.findIndex((at) => at.key === key) ?? -1;
    if (position >= 0) cursor.goTo(position);
    this.#around.router.show('compare');
  }

  /** Opens a run where a search has found its words, and goes on looking for them there. */
  async showHit(run: Run, path: StepPath | null, words: string): Promise<void> {
    const { viewer, cursor } = this.#around;
    await this.showRun(run);
    const position = path && viewer.lanes[cursor.lane]?.positionOf(path);
    if (typeof position === 'number') cursor.goTo(position);
    if (path) viewer.sought = words;
  }

  showTurn(turn: number): void {
    const { viewer, cursor } = this.#around;
    if (turn === viewer.turn || !viewer.turns[turn]) return;
    viewer.turn = turn;
    // The chosen lane stays chosen, so that one design can be followed through the turns.
    cursor.goToEnd();
  }

  /** If the comparison on screen is among them, the newest one takes its place. */
  async leaveDeleted(deleted: string[]): Promise<void> {
    const { viewer } = this.#around;
    if (!deleted.includes(viewer.comparison?.id ?? '')) return;
    viewer.close();
    await this.openNewest();
  }

  /** Shows the scenario's example, unless that would hide a run in progress. */
  async chooseScenario(id: string): Promise<void> {
    const { catalog, question, lineup, viewer, isStarting } = this.#around;
    const example = catalog.overview?.examples.find(({ runs }) => runs[0]?.setup.scenario === id);
    question.chooseScenario(id);
    if (example?.runs[0]) question.copyFrom(example.runs[0].setup);
    question.takeUpUnsent();
    lineup.enterScenario();
    if (viewer.cancellable || isStarting()) return;
    if (example) await (this.#opening = viewer.open(example.id));
    else viewer.close();
    this.enterTurn();
  }

  /** Makes the lanes on screen those of the next run. */
  restoreLanes(): void {
    const { viewer, question, lineup } = this.#around;
    const setups = viewer.firstSetups;
    if (setups[0]?.scenario === question.scenario?.id) lineup.restore(setups);
  }

  /** Brings an imported run on screen up to date, since it may have grown. */
  readonly reloadImported = oneAtATime(async () => {
    const { viewer, isStarting } = this.#around;
    // A reload would take the place of whatever the user is opening.
    await this.#opening.catch(() => undefined);
    if (viewer.comparison?.origin === 'imported' && !isStarting()) await this.#reloadInPlace();
  });

  /** Puts the question of the comparison that has just come on screen into the prompt bar. */
  enterComparison(): void {
    const { viewer, question, lineup } = this.#around;
    this.enterTurn();
    const first = withNewestFacts(viewer.turns[0]?.map(({ run }) => run) ?? []);
    if (first) question.copyFrom(first.setup);
    lineup.enterScenario();
  }

  enterTurn(): void {
    this.#around.cursor.reset();
  }

  /** A late span shifts the steps after it, and the cursor with them. */
  async #reloadInPlace(): Promise<void> {
    const { viewer, cursor } = this.#around;
    const before = viewer.lanes[cursor.lane];
    await viewer.reload();
    const after = viewer.lanes[cursor.lane];
    if (!before || before.run.id !== after?.run.id || cursor.following) return;

    const wanted = before.moments[cursor.position];
    const position = wanted ? after.positionLike(wanted) : null;
    if (position !== null && position !== cursor.position) cursor.goTo(position);
  }
}
