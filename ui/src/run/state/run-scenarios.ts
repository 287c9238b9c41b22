import { SvelteMap } from 'svelte/reactivity';
import type { Call } from '../../api/call';
import type { Run, ScenarioOfRun } from '../../api/types';
import { hasScenario } from '../story/imported';

/** Scenarios as runs had them. The overview will not do, since a folder can change or go. */
export class RunScenarios {
  readonly #call: Call;
  readonly #asked = new Map<string, Promise<ScenarioOfRun | null>>();
  readonly #arrived = new SvelteMap<string, ScenarioOfRun | null>();

  constructor(call: Call) {
    this.#call = call;
  }

  /** `null` until it has arrived, and if there is none. A run can be read without it. */
  of(run: Run): ScenarioOfRun | null {
    this.fetch(run).catch(() => undefined);
    return this.#arrived.get(keyOf(run)) ?? null;
  }

  /** Rejects with a Problem. */
  async fetch(run: Run): Promise<ScenarioOfRun | null> {
    if (!hasScenario(run.setup)) return null;
    const asked = this.#asked.get(keyOf(run)) ?? this.#load(run);
    this.#asked.set(keyOf(run), asked);
    return asked;
  }

  async #load(run: Run): Promise<ScenarioOfRun | null> {
    try {
      const scenario = await this.#call({ command: 'scenario_of_run', run: run.id });
      this.#arrived.set(keyOf(run), scenario);
      return scenario;
    } catch (problem) {
      this.#asked.delete(keyOf(run));
      throw problem;
    }
  }
}

/** The lanes and turns of a comparison mostly share one snapshot, so it is fetched once. */
function keyOf({ setup }: Run): string {
  return JSON.stringify([setup.scenario, setup.snapshot ?? setup.scenario_version]);
}
