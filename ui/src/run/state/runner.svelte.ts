import { abilitiesOf } from '../../api/abilities';
import type { Breakpoints, LaneSettings, Run, ScenarioInfo, Settings } from '../../api/types';
import type { Catalog } from '../../kit/state/catalog.svelte';
import type { Problems } from '../../kit/state/problems.svelte';
import type { Router } from '../../kit/state/router.svelte';
import { YOU } from '../settings/address';
import { toolNames } from '../settings/lanes';
import { canForkAt } from '../story/forks';
import type { Cursor } from './cursor.svelte';
import { followUpFormOf, type FollowUp } from './follow-up.svelte';
import type { ForkOrder, ForkPoint } from './forks';
import type { Lineup } from './lineup.svelte';
import type { Navigator } from './navigator';
import type { Pauses } from './pauses.svelte';
import type { QuestionForm } from './question.svelte';
import type { Seat } from './seat.svelte';
import type { Viewer } from './viewer.svelte';

const AS_THE_PARENT = {
  model: null,
  max_passes: null,
  token_budget: null,
  temperature: null,
  seed: null,
};

interface Surroundings {
  catalog: Catalog;
  problems: Problems;
  router: Router;
  viewer: Viewer;
  cursor: Cursor;
  seat: Seat;
  pauses: Pauses;
  question: QuestionForm;
  lineup: Lineup;
  navigator: Navigator;
}

/** The ways to begin a run: from a prompt, as a follow-up, or as a fork. */
export class Runner {
  /** Whether one has been asked for, and is not on screen yet. */
  isStarting = false;
  /** Where the fork that is being set up begins. */
  forking = $state.raw<ForkPoint | null>(null);

  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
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
    const { viewer } = this.#around;
    const form = followUpFormOf(viewer.comparison?.id);
    return this.#beginTurn(async (settings) => {
      const comparison = viewer.comparison?.id;
      const breakpoints = this.#breakpointsAfter(viewer.latest[0]?.run);
      if (comparison) await viewer.followUp({ ...read(), comparison, settings, breakpoints });
      form.clear();
    });
  }

  /** Rejects with a Problem. */
  async fork({ run, ...order }: ForkOrder): Promise<void> {
    const { lineup, viewer, navigator, problems, router, pauses } = this.#around;
    const settings = lineup.settings;
    if (!settings || this.isStarting) return;
    const breakpoints = order.uses_current_scenario
      ? this.breakpointsIn(run.setup.scenario)
      : this.#breakpointsAfter(run);
    const request = { ...AS_THE_PARENT, ...order, run: run.id, settings, breakpoints };
    this.isStarting = true;
    await viewer.fork(request).finally(() => (this.isStarting = false));
    navigator.enterComparison();
    problems.current = null;
    router.show('compare');
    pauses.noteStart();
  }

  /** Sets up a fork from the moment at the cursor. */
  forkHere(): void {
    const { viewer, cursor, seat } = this.#around;
    const lane = viewer.lanes[cursor.lane];
    const moment = lane?.moments[cursor.positionIn(cursor.lane)];
    if (!seat.taken && lane && moment && canForkAt(moment, lane.run))
      this.forking = { run: lane.run, moment };
  }

  breakpointsIn(scenarioId: string | undefined): Breakpoints {
    return this.#breakpointsOf(
      this.#around.catalog.overview?.scenarios.find(({ id }) => id === scenarioId),
    );
  }

  /** For a fork or a follow-up, which has the tools of the run's snapshot. */
  #breakpointsAfter(run: Run | undefined): Breakpoints {
    const then = run && this.#around.viewer.scenarios.of(run)?.info;
    return then ? this.#breakpointsOf(then) : this.breakpointsIn(run?.setup.scenario);
  }

  #breakpointsOf(scenario: ScenarioInfo | undefined): Breakpoints {
    const { catalog, pauses } = this.#around;
    const live = catalog.overview?.settings.live.on ?? false;
    return pauses.breakpointsFor(scenario ? toolNames(scenario, live) : []);
  }

  async #start(settings: Settings): Promise<void> {
    const { question, viewer } = this.#around;
    const request = question.toRequest(
      settings.lanes.some(({ bot }) => !abilitiesOf(bot).needs_model),
    );
    const breakpoints = this.breakpointsIn(request.scenario);
    const asked = question.wording;
    await viewer.start({ ...request, settings, breakpoints });
    question.noteSent(asked);
  }

  async #beginTurn(begin: (settings: Settings) => Promise<void>): Promise<void> {
    const { lineup, viewer, problems, pauses, navigator } = this.#around;
    const settings = lineup.settings;
    if (!settings || this.isStarting || viewer.cancellable) return;
    this.isStarting = true;
    await problems.attempt(async () => {
      await begin(settings);
      pauses.noteStart();
      navigator.enterTurn();
    });
    this.isStarting = false;
  }
}
