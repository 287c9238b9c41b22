import { NO_FILTER } from '../../api/filter';
import { oneAtATime } from '../../api/one-at-a-time';
import type { Run, StepPath } from '../../api/types';
import { getCall, getCatalog, getRouter } from '../../kit/state/context';
import { withNewestFacts } from '../story/judging';
import { getCursor, getLineup, getQuestion, getViewer } from './context';

/** A longer run is shown before the rest of it has been read. */
const FIRST_STEPS = 600;

/** The ways to bring a comparison, a run or a step on screen. They reject with a Problem. */
export class Navigator {
  readonly #call = getCall();
  readonly #catalog = getCatalog();
  readonly #router = getRouter();
  readonly #viewer = getViewer();
  readonly #cursor = getCursor();
  readonly #question = getQuestion();
  readonly #lineup = getLineup();
  readonly #isStarting: () => boolean;
  #opening: Promise<unknown> = Promise.resolve();
  #readingRest: Promise<unknown> = Promise.resolve();

  /** `isStarting` gives whether a run has been asked for, and is not on screen yet. */
  constructor(isStarting: () => boolean) {
    this.#isStarting = isStarting;
  }

  /** Of a long run, only the beginning is there when this settles. */
  async open(comparison: string): Promise<void> {
    await (this.#opening = this.#viewer.open(comparison, FIRST_STEPS));
    this.enterComparison();
    this.#cursor.showsSteps = false;
    if (!this.#viewer.isPartial) return;
    this.#cursor.goTo(0);
    this.readRest();
  }

  readRest(): void {
    if (!this.#viewer.isLoading) this.#readingRest = this.#reloadInPlace();
  }

  /** For going to a step, which may lie anywhere in a long run. */
  async openWhole(comparison: string): Promise<void> {
    if (comparison === this.#viewer.comparison?.id && this.#viewer.isPartial)
      await this.#readingRest;
    if (comparison === this.#viewer.comparison?.id && !this.#viewer.isPartial) return;
    await (this.#opening = this.#viewer.open(comparison));
    this.enterComparison();
  }

  /** Opens the newest saved comparison, or else a bundled example. */
  async openNewest(newest = this.findNewest()): Promise<void> {
    const example = this.#catalog.overview?.examples[0];
    try {
      const saved = await newest;
      if (saved) await this.open(saved);
    } finally {
      // The example needs no data folder, so it can be shown even if that one is broken.
      if (!this.#viewer.comparison && example) await this.open(example.id);
    }
  }

  async findNewest(): Promise<string | undefined> {
    const filter = { ...NO_FILTER, without_trials: true };
    const asked = { command: 'library', search: '', filter, offset: 0, limit: 1 } as const;
    return (await this.#call(asked)).comparisons[0]?.id;
  }

  /** Opens a comparison, and makes its lanes those of the next run. */
  async showComparison(id: string): Promise<void> {
    await this.open(id);
    this.restoreLanes();
    this.#router.show('compare');
  }

  /** Opens a run's comparison at its turn and its lane, and at the moment with that key. */
  async showRun({ id, comparison, setup }: Run, key?: string): Promise<void> {
    await this.openWhole(comparison);
    this.showTurn(setup.turn);
    const lane = this.#viewer.lanes.findIndex(({ run }) => run.id === id);
    if (lane >= 0) this.#cursor.chooseLane(lane);
    this.#cursor.goToEnd();
    const position = this.#viewer.lanes[lane]?.moments.findIndex((at) => at.key === key) ?? -1;
    if (position >= 0) this.#cursor.goTo(position);
    if (key) this.#cursor.showsSteps = true;
    this.#router.show('compare');
  }

  /** Opens a run where a search has found its words, and goes on looking for them there. */
  async showHit(run: Run, path: StepPath | null, words: string): Promise<void> {
    await this.showRun(run);
    const position = path && this.#viewer.lanes[this.#cursor.lane]?.positionOf(path);
    if (typeof position === 'number') this.#cursor.goTo(position);
    if (path) this.#viewer.sought = words;
  }

  showTurn(turn: number): void {
    if (turn === this.#viewer.turn || !this.#viewer.turns[turn]) return;
    this.#viewer.turn = turn;
    // The chosen lane stays chosen, so that one design can be followed through the turns.
    this.#cursor.goToEnd();
  }

  /** If the comparison on screen is among them, the newest one takes its place. */
  async leaveDeleted(deleted: string[]): Promise<void> {
    if (!deleted.includes(this.#viewer.comparison?.id ?? '')) return;
    this.#viewer.close();
    await this.openNewest();
  }

  /** Shows the scenario's example, unless that would hide a run in progress. */
  async chooseScenario(id: string): Promise<void> {
    const example = this.#catalog.overview?.examples.find(
      ({ runs }) => runs[0]?.setup.scenario === id,
    );
    this.#question.chooseScenario(id);
    if (example?.runs[0]) this.#question.copyFrom(example.runs[0].setup);
    this.#question.takeUpUnsent();
    this.#lineup.enterScenario();
    if (this.#viewer.cancellable || this.#isStarting()) return;
    if (example) await (this.#opening = this.#viewer.open(example.id));
    else this.#viewer.close();
    this.enterTurn();
    this.#cursor.showsSteps = false;
  }

  /** Takes the comparison off the screen, ready for a new conversation. It stays in the library. */
  clear(): void {
    this.#viewer.close();
    this.enterTurn();
  }

  /** Makes the lanes on screen those of the next run. */
  restoreLanes(): void {
    const setups = this.#viewer.firstSetups;
    if (setups[0]?.scenario === this.#question.scenario?.id) this.#lineup.restore(setups);
  }

  /** Brings an imported run on screen up to date, since it may have grown. */
  readonly reloadImported = oneAtATime(async () => {
    // A reload would take the place of whatever the user is opening.
    await this.#opening.catch(() => undefined);
    if (this.#viewer.comparison?.origin === 'imported' && !this.#isStarting())
      await this.#reloadInPlace();
  });

  /** Puts the question of the comparison that has just come on screen into the prompt bar. */
  enterComparison(): void {
    this.enterTurn();
    const first = withNewestFacts(this.#viewer.turns[0]?.map(({ run }) => run) ?? []);
    if (first) this.#question.copyFrom(first.setup);
    this.#lineup.enterScenario();
  }

  enterTurn(): void {
    this.#cursor.reset();
  }

  /** A late span shifts the steps after it, and the cursor with them. */
  async #reloadInPlace(): Promise<void> {
    const before = this.#viewer.lanes[this.#cursor.lane];
    await this.#viewer.reload();
    const after = this.#viewer.lanes[this.#cursor.lane];
    if (!before || before.run.id !== after?.run.id || this.#cursor.following) return;

    const wanted = before.moments[this.#cursor.position];
    const position = wanted ? after.positionLike(wanted) : null;
    if (position !== null && position !== this.#cursor.position) this.#cursor.goTo(position);
  }
}
