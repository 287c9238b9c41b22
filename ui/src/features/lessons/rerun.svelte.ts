import { isBot } from '../../api/abilities';
import { refuse } from '../../api/problem';
import type { ForkChange, LaneSettings, Question, Run, Setup, Spot } from '../../api/types';
import type { Problems } from '../../kit/state/problems.svelte';
import type { Router } from '../../kit/state/router.svelte';
import { addressOf, YOU } from '../../run/settings/address';
import { newLane } from '../../run/settings/lanes';
import type { Cursor } from '../../run/state/cursor.svelte';
import type { Lineup } from '../../run/state/lineup.svelte';
import type { Pauses } from '../../run/state/pauses.svelte';
import type { Runner } from '../../run/state/runner.svelte';
import type { Viewer } from '../../run/state/viewer.svelte';

interface Surroundings {
  problems: Problems;
  router: Router;
  viewer: Viewer;
  cursor: Cursor;
  pauses: Pauses;
  lineup: Lineup;
  runner: Runner;
}

/** Runs the lesson's run that is on screen again, on the user's model. It saves no setting. */
export class Rerun {
  /** The comparison that it began last. */
  #id = $state<string | undefined>();
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** All lanes, through all turns up to the spot's. A fork is made again with its `change`. */
  async live(spot: Spot, change: ForkChange | undefined): Promise<void> {
    const { viewer, cursor } = this.#around;
    const run = viewer.laneOf(spot.run)?.run;
    if (!run) return;
    if (change && run.setup.parent) return this.#fork(run, run.setup.parent.run, change);

    const turns = viewer.turns.slice(0, run.setup.turn + 1);
    const lane = turns.at(-1)?.findIndex((each) => each.run === run) ?? 0;
    const followUps = turns.slice(1).flatMap(([first]) => first?.run.setup ?? []);
    await this.#start(viewer.firstSetups.map(laneLike));
    cursor.chooseLane(lane);
    this.#around.problems.inBackground(this.#followUp(followUps));
  }

  /** The spot's lane alone, with the user as its model. */
  async inTheSeat(spot: Spot): Promise<void> {
    const setup = this.#around.viewer.laneOf(spot.run)?.run.setup;
    if (setup) await this.#start([{ ...laneLike(setup), model: YOU }]);
  }

  /** Nobody would come back to answer it, or to see what it costs. Its steps stay in the Library. */
  async abandon(): Promise<void> {
    const { viewer } = this.#around;
    const isGoing = this.#isOnScreen && viewer.cancellable;
    this.#id = undefined;
    if (isGoing) await viewer.cancel();
  }

  get #isOnScreen(): boolean {
    return this.#id !== undefined && this.#around.viewer.comparison?.id === this.#id;
  }

  async #start(lanes: LaneSettings[]): Promise<void> {
    const { viewer, lineup } = this.#around;
    const [setup] = viewer.firstSetups;
    if (!setup || !lineup.settings) return;
    await viewer.start({
      scenario: setup.scenario,
      question: questionOf(setup),
      settings: { ...lineup.settings, lanes, max_passes: setup.max_passes },
      breakpoints: this.#around.runner.breakpointsIn(setup.scenario),
    });
    this.#began();
  }

  async #fork({ setup }: Run, parent: string, change: ForkChange): Promise<void> {
    const settings = this.#around.lineup.settings;
    if (!settings) return;
    const { temperature, seed, token_budget } = settings;
    await this.#around.viewer.fork({
      run: parent,
      change,
      model: addressOf(settings),
      max_passes: null,
      token_budget,
      temperature,
      seed,
      settings,
      breakpoints: this.#around.runner.breakpointsIn(setup.scenario),
    });
    this.#began();
  }

  #began(): void {
    const { viewer, cursor, pauses } = this.#around;
    this.#id = viewer.comparison?.id;
    cursor.reset();
    pauses.noteStart();
    this.#around.router.show('compare');
  }

  async #followUp(turns: Setup[]): Promise<void> {
    const { viewer, cursor } = this.#around;
    const id = this.#id;
    const isWanted = () => this.#id === id && this.#isOnScreen;
    for (const { prompt, facts } of turns) {
      await until(() => !isWanted() || !viewer.running);
      const wentWell = viewer.latest.every(({ run }) => run.outcome.status === 'finished');
      if (!isWanted() || !wentWell) return;
      const { lane } = cursor;
      await this.#around.runner.followUp(() => ({ text: prompt, facts, memory: null }));
      cursor.chooseLane(lane);
    }
  }
}

/** The model, the temperature and the seed are left to the user's setup. */
function laneLike({ bot, switches, system_prompts }: Setup): LaneSettings {
  if (!isBot(bot)) refuse(`There is no bot called “${bot}”.`, 'Update Passlight.');
  return { ...newLane(bot), switches, system_prompts };
}

function questionOf({ case: id, prompt, facts }: Setup): Question {
  return id === null ? { kind: 'prompt', text: prompt, facts } : { kind: 'case', id };
}

async function until(holds: () => boolean): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = $effect.root(() => {
      $effect(() => {
        if (holds()) resolve();
      });
    });
  });
  stop();
}
