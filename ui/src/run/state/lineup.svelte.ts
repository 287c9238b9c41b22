import type { LaneSettings, Overview, ScenarioInfo, Settings, Setup } from '../../api/types';
import { FEWEST_LANES, isNew, lanesFor, lanesOf, withHidden } from '../settings/lanes';
import { restoredLanes } from './restore';

/** The lanes that the engine gives to a user who has chosen none. */
const USUAL_BOTS = 'plain workflow agent';

type Stock = Pick<Overview, 'settings' | 'bots'>;

interface Surroundings {
  overview: () => Stock | null;
  scenario: () => ScenarioInfo | undefined;
  changeSettings: (change: (stock: Stock) => Settings) => Promise<void>;
}

/** The lanes of the next run: those of the saved ones that the chosen scenario has. */
export class Lineup {
  /** A change shows at once, so that a quick second click builds on it. */
  #unsaved = $state.raw<LaneSettings[] | null>(null);
  /** They stand in for the saved lanes, and replace them only once the user changes one. */
  #borrowed = $state.raw<LaneSettings[] | null>(null);
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  get lanes(): LaneSettings[] {
    const lanes = this.#unsaved ?? this.#borrowed ?? this.#saved;
    const scenario = this.#around.scenario();
    return scenario ? lanesFor(lanes, scenario) : lanes;
  }

  /** The settings as the next run sees them: with only the lanes that will run. */
  get settings(): Settings | undefined {
    const saved = this.#around.overview()?.settings;
    return saved && { ...saved, lanes: this.lanes };
  }

  /** Goes back to the saved lanes. Until the user has chosen any, the scenario suggests its own. */
  enterScenario(): void {
    const saved = this.#saved;
    const scenario = this.#around.scenario();
    const untouched = saved.every(isNew) && saved.map(({ bot }) => bot).join(' ') === USUAL_BOTS;
    this.#borrowed = untouched && scenario ? lanesOf(scenario.suggested_bots, []) : null;
  }

  /** Takes the lanes that the scenario suggests, each with the settings of a saved one. */
  suggest(): void {
    const scenario = this.#around.scenario();
    if (scenario) this.#borrowed = lanesOf(scenario.suggested_bots, this.#saved);
  }

  /** Takes the lanes of a comparison. The command line can run a single one, but the window cannot. */
  restore(setups: Setup[]): void {
    const scenario = this.#around.scenario();
    if (!scenario || setups.length < FEWEST_LANES) return;
    this.#borrowed = restoredLanes(setups, this.#saved, scenario);
  }

  /** Other settings that change with the lanes are saved in the same go. */
  async save(lanes: LaneSettings[], others?: Settings): Promise<void> {
    const scenario = this.#around.scenario();
    if (!scenario) return;
    const borrowed = this.#borrowed;
    this.#unsaved = lanes;
    try {
      await this.#around.changeSettings(({ settings, bots }) => ({
        ...(others ?? settings),
        lanes: withHidden(lanes, settings.lanes, scenario, bots),
      }));
      if (this.#borrowed === borrowed) this.#borrowed = null;
    } finally {
      if (this.#unsaved === lanes) this.#unsaved = null;
    }
  }

  get #saved(): LaneSettings[] {
    return this.#around.overview()?.settings.lanes ?? [];
  }
}
