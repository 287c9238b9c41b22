import { SvelteSet } from 'svelte/reactivity';
import type { Breakpoints, GoOn, Pace } from '../../api/types';
import { getCall, getProblems } from '../../kit/state/context';
import type { Paused } from '../story/waiting';
import { getCursor, getSeat, getViewer } from './context';
import type { Lane } from './lane.svelte';

const NO_BREAKPOINTS: Breakpoints = {
  at_start: false,
  before_model: false,
  before_tools: [],
  on_error: false,
};

/** A lane, and where it is paused. `null` while it is on its way to a pause. */
export interface Halt {
  lane: Lane;
  /** The lane's place among the lanes. */
  index: number;
  paused: Paused | null;
}

/** The breakpoints, and the lanes on screen that stand at one. */
export class Pauses {
  /** Those of the next run. */
  #chosen = $state.raw(NO_BREAKPOINTS);
  /** The runs that have been told to pause again, so that the controls stay in place until then. */
  readonly #expected = new SvelteSet<string>();
  /** The steps that have been answered, until news replaces them. A held key must not answer twice. */
  readonly #answering = new WeakSet<Paused['step']>();
  readonly #call = getCall();
  readonly #viewer = getViewer();
  readonly #cursor = getCursor();
  readonly #seat = getSeat();
  readonly #problems = getProblems();

  /** Those of the comparison on screen while it runs here, and otherwise those of the next. */
  get breakpoints(): Breakpoints {
    return (this.#viewer.cancellable && this.#viewer.breakpoints) || this.#chosen;
  }

  /** The breakpoints for a new run. They are kept for all scenarios, but it has only some tools. */
  breakpointsFor(tools: string[]): Breakpoints {
    const before_tools = this.#chosen.before_tools.filter((name) => tools.includes(name));
    return { ...this.#chosen, before_tools };
  }

  get halts(): Halt[] {
    return this.#viewer.latest.flatMap((lane, index): Halt[] => {
      if (this.#seat.hides(lane)) return [];
      if (lane.paused.length > 0) return lane.paused.map((paused) => ({ lane, index, paused }));
      const isBusy =
        lane.running && lane.waiting.length + lane.seats.length + lane.openCalls.length === 0;
      return isBusy && this.#expected.has(lane.run.id) ? [{ lane, index, paused: null }] : [];
    });
  }

  /** The one that the controls act on: the nearest to the cursor. */
  get here(): Halt | undefined {
    const { halts } = this;
    const inLane = halts.filter(({ index }) => index === this.#cursor.lane);
    return (
      inLane.find(
        ({ paused }) => paused?.position === this.#cursor.positionIn(this.#cursor.lane),
      ) ??
      inLane[0] ??
      halts.find(({ paused }) => paused) ??
      halts[0]
    );
  }

  /** Whether any lane would run on if it were left alone. */
  get canPause(): boolean {
    const isFree = (lane: Lane) =>
      lane.running && !this.isStepping(lane) && lane.paused.length === 0;
    return this.#viewer.cancellable && this.#viewer.latest.some(isFree);
  }

  /** Whether the lane pauses before every step. */
  isStepping({ run }: Lane): boolean {
    return this.#expected.has(run.id);
  }

  /** To be called once new runs are on screen. */
  noteStart(): void {
    if (this.#chosen.at_start) this.#expectAll();
  }

  async setBreakpoints(breakpoints: Breakpoints): Promise<void> {
    this.#chosen = breakpoints;
    if (!this.#viewer.cancellable || !this.#viewer.comparison) return;
    this.#viewer.breakpoints = breakpoints;
    await this.#call({
      command: 'set_breakpoints',
      comparison: this.#viewer.comparison.id,
      breakpoints,
    });
  }

  async pauseAll(): Promise<void> {
    const { comparison } = this.#viewer;
    if (!comparison) return;
    await this.#call({ command: 'pause', comparison: comparison.id });
    this.#expectAll();
  }

  /** Without a `pace`, the lane keeps its own. Rejects with a Problem, and the step goes on waiting. */
  async goOn(lane: Lane, { step }: Paused, order: Partial<GoOn>): Promise<void> {
    if (this.#answering.has(step)) return;
    const { run } = lane;
    const { edit = null, model = null, pace = this.isStepping(lane) ? 'step' : 'continue' } = order;
    this.#answering.add(step);
    if (pace !== 'continue') this.#expected.add(run.id);
    try {
      const place = { run: run.id, path: step.path };
      await this.#call({ command: 'go_on', ...place, order: { edit, model, pace } });
      if (pace === 'continue') this.#expected.delete(run.id);
    } catch (problem) {
      this.#answering.delete(step);
      throw problem;
    }
  }

  goOnHere(pace: Pace): void {
    const { here } = this;
    if (!here?.paused || (pace === 'output' && here.paused.pause === 'after')) return;
    this.show(here);
    this.#cursor.goToEnd();
    // To continue a lane is to continue all its branches.
    const inLane = this.halts.filter(({ lane }) => lane === here.lane);
    this.#goOnEach(pace === 'continue' ? inLane : [here], pace);
  }

  goOnEverywhere(pace: Pace): void {
    this.#cursor.goToEnd();
    this.#goOnEach(this.halts, pace);
  }

  /** Moves the cursor there. */
  show({ index, paused }: Halt): void {
    this.#viewer.turn = this.#viewer.turns.length - 1;
    this.#cursor.chooseLane(index);
    if (paused && paused.position !== this.#cursor.positionIn(index))
      this.#cursor.goTo(paused.position);
  }

  #expectAll(): void {
    for (const { run } of this.#viewer.latest) this.#expected.add(run.id);
  }

  #goOnEach(halts: Halt[], pace: Pace): void {
    if (!this.#viewer.cancellable) return;
    void this.#problems.attempt(() =>
      Promise.all(halts.map(({ lane, paused }) => paused && this.goOn(lane, paused, { pace }))),
    );
  }
}
