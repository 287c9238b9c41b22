import { abilitiesOf } from '../../api/abilities';
import type { Breakpoints, LaneSettings, Run, ScenarioInfo, Settings } from '../../api/types';
import { getCatalog, getProblems, getRouter } from '../../kit/state/context';
import { YOU } from '../settings/address';
import { toolNames } from '../settings/lanes';
import { canForkAt } from '../story/forks';
import {
  getCursor,
  getLineup,
  getNavigator,
  getPauses,
  getQuestion,
  getSeat,
  getViewer,
} from './context';
import { followUpFormOf, type FollowUp, type FollowUpForm } from './follow-up.svelte';
import type { ForkOrder, ForkPoint } from './forks';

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
  /** Where the fork that is being set up begins. */
  forking = $state.raw<ForkPoint | null>(null);

  readonly #catalog = getCatalog();
  readonly #problems = getProblems();
  readonly #router = getRouter();
  readonly #viewer = getViewer();
  readonly #cursor = getCursor();
  readonly #seat = getSeat();
  readonly #pauses = getPauses();
  readonly #question = getQuestion();
  readonly #lineup = getLineup();
  readonly #navigator = getNavigator();

  run(): Promise<void> {
    return this.#beginTurn((settings) => this.#start(settings));
  }

  /** Begins a conversation with what is typed in a session's box. */
  open(form: FollowUpForm): Promise<void> {
    return this.#beginTurn(async (settings) => {
      this.#question.take(form.text);
      await this.#start(settings);
      form.clear();
    });
  }

  /** Runs one lane alone, with the user as its model. The saved setup stays as it is. */
  beTheModel(lane: LaneSettings): Promise<void> {
    return this.#beginTurn((settings) =>
      this.#start({ ...settings, lanes: [{ ...lane, model: YOU }] }),
    );
  }

  /** `read` may throw a Problem. */
  followUp(read: () => FollowUp): Promise<void> {
    const form = followUpFormOf(this.#viewer.comparison?.id);
    return this.#beginTurn(async (settings) => {
      await this.#goOn(read(), settings);
      form.clear();
    });
  }

  /** What the user has typed meanwhile stays in the box. */
  surprise(text: string): Promise<void> {
    return this.#beginTurn((settings) => this.#goOn({ text, facts: null, memory: null }, settings));
  }

  /** Rejects with a Problem. */
  async fork({ run, ...order }: ForkOrder): Promise<void> {
    const settings = this.#lineup.settings;
    if (!settings || this.isStarting) return;
    const breakpoints = order.uses_current_scenario
      ? this.breakpointsIn(run.setup.scenario)
      : this.#breakpointsAfter(run);
    const request = { ...AS_THE_PARENT, ...order, run: run.id, settings, breakpoints };
    this.isStarting = true;
    await this.#viewer.fork(request).finally(() => (this.isStarting = false));
    this.#navigator.enterComparison();
    this.#problems.current = null;
    this.#router.show('compare');
    this.#pauses.noteStart();
  }

  /** Sets up a fork from the moment at the cursor. */
  forkHere(): void {
    const lane = this.#viewer.lanes[this.#cursor.lane];
    const moment = lane?.moments[this.#cursor.positionIn(this.#cursor.lane)];
    if (!this.#seat.taken && lane && moment && canForkAt(moment, lane.run))
      this.forking = { run: lane.run, moment };
  }

  breakpointsIn(scenarioId: string | undefined): Breakpoints {
    return this.#breakpointsOf(
      this.#catalog.overview?.scenarios.find(({ id }) => id === scenarioId),
    );
  }

  /** For a fork or a follow-up, which has the tools of the run's snapshot. */
  #breakpointsAfter(run: Run | undefined): Breakpoints {
    const then = run && this.#viewer.scenarios.of(run)?.info;
    return then ? this.#breakpointsOf(then) : this.breakpointsIn(run?.setup.scenario);
  }

  #breakpointsOf(scenario: ScenarioInfo | undefined): Breakpoints {
    const live = this.#catalog.overview?.settings.live.on ?? false;
    return this.#pauses.breakpointsFor(scenario ? toolNames(scenario, live) : []);
  }

  async #start(settings: Settings): Promise<void> {
    const request = this.#question.toRequest(
      settings.lanes.some(({ bot }) => !abilitiesOf(bot).needs_model),
    );
    const breakpoints = this.breakpointsIn(request.scenario);
    const asked = this.#question.wording;
    await this.#viewer.start({ ...request, settings, breakpoints });
    this.#question.noteSent(asked);
  }

  async #goOn(followUp: FollowUp, settings: Settings): Promise<void> {
    const comparison = this.#viewer.comparison?.id;
    const breakpoints = this.#breakpointsAfter(this.#viewer.latest[0]?.run);
    if (comparison) await this.#viewer.followUp({ ...followUp, comparison, settings, breakpoints });
  }

  async #beginTurn(begin: (settings: Settings) => Promise<void>): Promise<void> {
    const settings = this.#lineup.settings;
    if (!settings || this.isStarting || this.#viewer.cancellable) return;
    this.isStarting = true;
    await this.#problems.attempt(async () => {
      await begin(settings);
      this.#pauses.noteStart();
      this.#navigator.enterTurn();
    });
    this.isStarting = false;
  }
}
