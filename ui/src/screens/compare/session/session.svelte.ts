import { tick } from 'svelte';
import type { ScenarioInfo, SheetRow } from '../../../api/types';
import { getCatalog, getHost, getTeaching } from '../../../kit/state/context';
import { hasState } from '../../../run/result/state-at';
import { getCursor, getNavigator, getQuestion, getViewer } from '../../../run/state/context';
import type { Lane } from '../../../run/state/lane.svelte';

/** The ids of the elements that take the focus when the view changes. */
export const BACK_ID = 'back-to-results';
export const stepsIdOf = (lane: number) => `steps-of-${lane}`;

/** A conversation whose lanes keep a state, and the way between their results and their steps. */
export class Session {
  readonly #catalog = getCatalog();
  readonly #cursor = getCursor();
  readonly #navigator = getNavigator();
  readonly #question = getQuestion();
  readonly #teaching = getTeaching();
  readonly #viewer = getViewer();
  readonly #isReadOnly = getHost().isReadOnly;
  /** A line of a result can lead to an earlier turn. The way back leads to the turn that was left. */
  #detour: { to: Lane[]; from: number } | null = null;

  /** That of the runs on screen, or else the chosen one. It is missing if its folder is gone. */
  get scenario(): ScenarioInfo | undefined {
    const [setup] = this.#viewer.firstSetups;
    if (!setup) return this.#question.scenario;
    return this.#catalog.overview?.scenarios.find(({ id }) => id === setup.scenario);
  }

  get hasResults(): boolean {
    // A lesson's pages speak of steps.
    if (this.#teaching.inLesson || this.#viewer.isOfTrace) return false;
    const { scenario } = this;
    // Another scenario was chosen while this one ran, and that one needs the prompt bar.
    if (scenario && scenario.id !== this.#question.scenario?.id && !this.#isReadOnly) return false;
    return scenario?.keeps_state || this.#viewer.turns.flat().some(({ run }) => hasState(run));
  }

  get showsResults(): boolean {
    const { showsSteps, showsDefinitions } = this.#cursor;
    const wantsSteps = showsSteps || showsDefinitions || this.#viewer.sought !== null;
    return this.hasResults && !(wantsSteps && this.#viewer.lanes.length > 0);
  }

  showSteps(lane: number): void {
    this.#cursor.chooseLane(lane);
    this.#cursor.showsSteps = true;
    void handFocusTo(BACK_ID);
  }

  showStepOf({ turn, step }: SheetRow, lane: Lane): void {
    const maker = this.#inTurn(lane, turn);
    const from = this.#viewer.turn;
    this.#navigator.showTurn(this.#viewer.turns.findIndex((lanes) => lanes.includes(maker)));
    this.#detour = { to: this.#viewer.lanes, from };
    this.showSteps(this.#viewer.lanes.indexOf(maker));
    this.#cursor.goTo(maker.positionOf(step) ?? 0);
  }

  showResults(): void {
    if (this.#detour?.to === this.#viewer.lanes) this.#navigator.showTurn(this.#detour.from);
    this.#detour = null;
    this.#cursor.showsSteps = this.#cursor.showsDefinitions = false;
    this.#viewer.sought = null;
    if (!this.#teaching.hidesAhead) this.#cursor.goToEnd();
    void handFocusTo(stepsIdOf(this.#cursor.lane));
  }

  /** The same lane in an earlier turn, or in the earliest one that is still saved. */
  #inTurn(lane: Lane, turn: number): Lane {
    const { setup } = lane.run;
    const earlier = setup.turn > turn && setup.follows && this.#viewer.laneOf(setup.follows);
    return earlier ? this.#inTurn(earlier, turn) : lane;
  }
}

/** The button that was pressed goes with its view, and a keyboard user would lose their place. */
async function handFocusTo(id: string): Promise<void> {
  if (!document.activeElement?.matches(':focus-visible')) return;
  await tick();
  document.getElementById(id)?.focus();
}
