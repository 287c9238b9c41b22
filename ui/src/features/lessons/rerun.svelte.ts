import { isBot } from '../../api/abilities';
import { refuse } from '../../api/problem';
import type { ForkChange, LaneSettings, Question, Run, Setup, Spot } from '../../api/types';
import { getProblems, getRouter } from '../../kit/state/context';
import { addressOf, YOU } from '../../run/settings/address';
import { newLane } from '../../run/settings/lanes';
import { getCursor, getLineup, getPauses, getRunner, getViewer } from '../../run/state/context';

/** Runs the lesson's run that is on screen again, on the user's model. It saves no setting. */
export class Rerun {
  /** The comparison that it began last. */
  #id = $state<string | undefined>();
  readonly #problems = getProblems();
  readonly #router = getRouter();
  readonly #viewer = getViewer();
  readonly #cursor = getCursor();
  readonly #pauses = getPauses();
  readonly #lineup = getLineup();
  readonly #runner = getRunner();

  /** All lanes, through all turns up to the spot's. A fork is made again with its `change`. */
  async live(spot: Spot, change: ForkChange | undefined): Promise<void> {
    const run = this.#viewer.laneOf(spot.run)?.run;
    if (!run) return;
    if (change && run.setup.parent) return this.#fork(run, run.setup.parent.run, change);

    const turns = this.#viewer.turns.slice(0, run.setup.turn + 1);
    const lane = turns.at(-1)?.findIndex((each) => each.run === run) ?? 0;
    const followUps = turns.slice(1).flatMap(([first]) => first?.run.setup ?? []);
    await this.#start(this.#viewer.firstSetups.map(laneLike));
    this.#cursor.chooseLane(lane);
    this.#problems.inBackground(this.#followUp(followUps));
  }

  /** The spot's lane alone, with the user as its model. */
  async inTheSeat(spot: Spot): Promise<void> {
    const setup = this.#viewer.laneOf(spot.run)?.run.setup;
    if (setup) await this.#start([{ ...laneLike(setup), model: YOU }]);
  }

  /** Nobody would come back to answer it, or to see what it costs. Its steps stay in the Library. */
  async abandon(): Promise<void> {
    const isGoing = this.#isOnScreen && this.#viewer.cancellable;
    this.#id = undefined;
    if (isGoing) await this.#viewer.cancel();
  }

  get #isOnScreen(): boolean {
    return this.#id !== undefined && this.#viewer.comparison?.id === this.#id;
  }

  async #start(lanes: LaneSettings[]): Promise<void> {
    const [setup] = this.#viewer.firstSetups;
    if (!setup || !this.#lineup.settings) return;
    await this.#viewer.start({
      scenario: setup.scenario,
      question: questionOf(setup),
      settings: { ...this.#lineup.settings, lanes, max_passes: setup.max_passes },
      breakpoints: this.#runner.breakpointsIn(setup.scenario),
    });
    this.#began();
  }

  async #fork({ setup }: Run, parent: string, change: ForkChange): Promise<void> {
    const settings = this.#lineup.settings;
    if (!settings) return;
    const { temperature, seed, token_budget } = settings;
    await this.#viewer.fork({
      run: parent,
      change,
      model: addressOf(settings),
      max_passes: null,
      token_budget,
      temperature,
      seed,
      settings,
      breakpoints: this.#runner.breakpointsIn(setup.scenario),
    });
    this.#began();
  }

  #began(): void {
    this.#id = this.#viewer.comparison?.id;
    this.#cursor.reset();
    this.#pauses.noteStart();
    this.#router.show('compare');
  }

  async #followUp(turns: Setup[]): Promise<void> {
    const id = this.#id;
    const isWanted = () => this.#id === id && this.#isOnScreen;
    for (const { prompt, facts } of turns) {
      await until(() => !isWanted() || !this.#viewer.running);
      const wentWell = this.#viewer.latest.every(({ run }) => run.outcome.status === 'finished');
      if (!isWanted() || !wentWell) return;
      const { lane } = this.#cursor;
      await this.#runner.followUp(() => ({ text: prompt, facts, memory: null }));
      this.#cursor.chooseLane(lane);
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
