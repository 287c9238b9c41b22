import type { Breakpoints, LaneSettings, Run, ScenarioInfo, Settings } from '../../api/types';
import type { App } from '../../app/frame/app.svelte';
import { YOU } from '../settings/address';
import { needsModel, toolNames } from '../settings/lanes';
import { canForkAt } from '../story/forks';
import type { FollowUp } from './follow-up.svelte';
import type { ForkOrder } from './forks';

const AS_THE_PARENT = {
  model: null,
  max_passes: null,
  token_budget: null,
  temperature: null,
  seed: null,
};

/** The ways to begin a run: from a prompt, as a follow-up, or as a fork. */
export class Runner {
  /** Whether one has been asked for, and is not on screen yet. */
  isStarting = false;

  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
  }

  run(): Promise<void> {
    return this.#beginTurn((settings) => this.#start(settings));
  }

  /** Runs one lane alone, with the user as its model. The saved setup stays as it is. */
  beTheModel(lane: LaneSettings): Promise<void> {
    return this.#beginTurn((settings) =>
      this.#start({ ...settings, lanes: [{ ...lane, model: YOU }] }),
    );
  }

  /** `read` may throw a Problem. */
  followUp(read: () => FollowUp): Promise<void> {
    const { viewer, followUpForm } = this.#app;
    return this.#beginTurn(async (settings) => {
      const comparison = viewer.comparison?.id;
      const breakpoints = this.#breakpointsAfter(viewer.latest[0]?.run);
      if (comparison) await viewer.followUp({ ...read(), comparison, settings, breakpoints });
      followUpForm.clear();
    });
  }

  /** Rejects with a Problem. */
  async fork({ run, ...order }: ForkOrder): Promise<void> {
    const app = this.#app;
    const settings = app.upcoming?.settings;
    if (!settings || this.isStarting) return;
    const breakpoints = order.uses_current_scenario
      ? this.breakpointsIn(run.setup.scenario)
      : this.#breakpointsAfter(run);
    const request = { ...AS_THE_PARENT, ...order, run: run.id, settings, breakpoints };
    this.isStarting = true;
    await app.viewer.fork(request).finally(() => (this.isStarting = false));
    app.navigator.enterComparison();
    app.problem = null;
    app.screen = 'compare';
    app.pauses.noteStart();
  }

  /** Sets up a fork from the moment at the cursor. */
  forkHere(): void {
    const { viewer, cursor, seat } = this.#app;
    const lane = viewer.lanes[cursor.lane];
    const moment = lane?.moments[cursor.positionIn(cursor.lane)];
    if (!seat.taken && lane && moment && canForkAt(moment, lane.run))
      this.#app.forking = { run: lane.run, moment };
  }

  breakpointsIn(scenarioId: string | undefined): Breakpoints {
    return this.#breakpointsOf(this.#app.overview?.scenarios.find(({ id }) => id === scenarioId));
  }

  /** For a fork or a follow-up, which has the tools of the run's snapshot. */
  #breakpointsAfter(run: Run | undefined): Breakpoints {
    const then = run && this.#app.viewer.scenarios.of(run)?.info;
    return then ? this.#breakpointsOf(then) : this.breakpointsIn(run?.setup.scenario);
  }

  #breakpointsOf(scenario: ScenarioInfo | undefined): Breakpoints {
    const { overview, pauses } = this.#app;
    const live = overview?.settings.live.on ?? false;
    return pauses.breakpointsFor(scenario ? toolNames(scenario, live) : []);
  }

  async #start(settings: Settings): Promise<void> {
    const { question, viewer } = this.#app;
    const request = question.toRequest(settings.lanes.some(({ bot }) => !needsModel(bot)));
    const breakpoints = this.breakpointsIn(request.scenario);
    const asked = question.wording;
    await viewer.start({ ...request, settings, breakpoints });
    question.noteSent(asked);
  }

  async #beginTurn(begin: (settings: Settings) => Promise<void>): Promise<void> {
    const app = this.#app;
    const settings = app.upcoming?.settings;
    if (!settings || this.isStarting || app.viewer.cancellable) return;
    this.isStarting = true;
    await app.attempt(async () => {
      await begin(settings);
      app.pauses.noteStart();
      app.navigator.enterTurn();
    });
    this.isStarting = false;
  }
}
