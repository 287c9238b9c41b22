import type { ForkChange, LaneSettings, Question, Run, Setup, Spot } from '../../api/types';
import type { App } from '../../app/frame/app.svelte';
import { addressOf, YOU } from '../../run/settings/address';
import { newLane } from '../../run/settings/lanes';

/** Runs the lesson's run that is on screen again, on the user's model. It saves no setting. */
export class Rerun {
  /** The comparison that it began last. */
  #id = $state<string | undefined>();
  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
  }

  /** All lanes, through all turns up to the spot's. A fork is made again with its `change`. */
  async live(spot: Spot, change: ForkChange | undefined): Promise<void> {
    const { viewer, cursor } = this.#app;
    const run = viewer.laneOf(spot.run)?.run;
    if (!run) return;
    if (change && run.setup.parent) return this.#fork(run, run.setup.parent.run, change);

    const turns = viewer.turns.slice(0, run.setup.turn + 1);
    const lane = turns.at(-1)?.findIndex((each) => each.run === run) ?? 0;
    const followUps = turns.slice(1).flatMap(([first]) => first?.run.setup ?? []);
    await this.#start(viewer.firstSetups.map(laneLike));
    cursor.chooseLane(lane);
    this.#app.inBackground(this.#followUp(followUps));
  }

  /** The spot's lane alone, with the user as its model. */
  async inTheSeat(spot: Spot): Promise<void> {
    const setup = this.#app.viewer.laneOf(spot.run)?.run.setup;
    if (setup) await this.#start([{ ...laneLike(setup), model: YOU }]);
  }

  /** Nobody would come back to answer it, or to see what it costs. Its steps stay in the Library. */
  async abandon(): Promise<void> {
    const { viewer } = this.#app;
    const isGoing = this.#isOnScreen && viewer.cancellable;
    this.#id = undefined;
    if (isGoing) await viewer.cancel();
  }

  get #isOnScreen(): boolean {
    return this.#id !== undefined && this.#app.viewer.comparison?.id === this.#id;
  }

  async #start(lanes: LaneSettings[]): Promise<void> {
    const { viewer, overview } = this.#app;
    const [setup] = viewer.firstSetups;
    if (!setup || !overview) return;
    await viewer.start({
      scenario: setup.scenario,
      question: questionOf(setup),
      settings: { ...overview.settings, lanes, max_passes: setup.max_passes },
      breakpoints: this.#app.runner.breakpointsIn(setup.scenario),
    });
    this.#began();
  }

  async #fork({ setup }: Run, parent: string, change: ForkChange): Promise<void> {
    const settings = this.#app.upcoming?.settings;
    if (!settings) return;
    const { temperature, seed, token_budget } = settings;
    await this.#app.viewer.fork({
      run: parent,
      change,
      model: addressOf(settings),
      max_passes: null,
      token_budget,
      temperature,
      seed,
      settings,
      breakpoints: this.#app.runner.breakpointsIn(setup.scenario),
    });
    this.#began();
  }

  #began(): void {
    const { viewer, cursor, pauses } = this.#app;
    this.#id = viewer.comparison?.id;
    cursor.reset();
    pauses.noteStart();
    this.#app.screen = 'compare';
  }

  async #followUp(turns: Setup[]): Promise<void> {
    const { viewer, cursor } = this.#app;
    const id = this.#id;
    const isWanted = () => this.#id === id && this.#isOnScreen;
    for (const { prompt, facts } of turns) {
      await until(() => !isWanted() || !viewer.running);
      const wentWell = viewer.latest.every(({ run }) => run.outcome.status === 'finished');
      if (!isWanted() || !wentWell) return;
      const { lane } = cursor;
      await this.#app.runner.followUp(() => ({ text: prompt, facts, memory: null }));
      cursor.chooseLane(lane);
    }
  }
}

/** The model, the temperature and the seed are left to the user's setup. */
function laneLike({ bot, switches, system_prompts }: Setup): LaneSettings {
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
