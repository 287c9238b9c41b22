import type { Comparison, OpenComparison, Run, ScenarioOfRun, ViewerData } from '../../types';
import { missing, RecordedRun } from './run';

/** The comparisons of an exported page. */
export class Recording {
  readonly comparisons: Comparison[];
  readonly #data: ViewerData;

  constructor(data: ViewerData) {
    this.#data = data;
    this.comparisons = data.comparisons.map(({ comparison }) => comparison);
  }

  open(id: string): OpenComparison {
    return this.#data.comparisons.find(({ comparison }) => comparison.id === id) ?? missing();
  }

  summaryOf(id: string): Run {
    return this.comparisons.flatMap(({ runs }) => runs).find((run) => run.id === id) ?? missing();
  }

  /** Those of a run's relatives that were exported with it. */
  family(id: string): Run[] {
    const rootOf = (run: Run) => run.setup.parent?.root ?? run.id;
    const runs = this.comparisons.flatMap(({ runs }) => runs);
    const root = rootOf(this.summaryOf(id));
    return runs.filter((run) => rootOf(run) === root);
  }

  scenarioOf(id: string): ScenarioOfRun | null {
    const { setup } = this.summaryOf(id);
    const versions = this.#data.scenarios.filter((scenario) => scenario.id === setup.scenario);
    const info = versions.find(({ version }) => version === setup.scenario_version) ?? versions[0];
    return info ? { info, snapshot: this.run(id).snapshot(setup.snapshot) } : null;
  }

  run(id: string): RecordedRun {
    for (const { comparison, steps, findings } of this.#data.comparisons) {
      const index = comparison.runs.findIndex((run) => run.id === id);
      const log = this.#data.logs[id];
      if (index >= 0 && log) return new RecordedRun(steps[index] ?? [], findings[index] ?? [], log);
    }
    return missing();
  }
}
