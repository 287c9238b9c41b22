import type { JsonValue, Run } from '../../api/types';
import type { App } from '../../app/frame/app.svelte';

/** Gives saved runs their verdicts later: by the judge, or by the user. */
export class Verdicts {
  /** The run whose facts are being asked for. */
  askingFor = $state.raw<Run | null>(null);

  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
  }

  /** `null` takes the decision back. */
  decide({ id }: Run, correct: boolean | null): Promise<void> {
    return this.#app.attempt(async () =>
      this.#show([await this.#app.call({ command: 'decide_verdict', run: id, correct })]),
    );
  }

  /** Judges every lane of the run's turn. Rejects with a Problem. */
  async judge({ id }: Run, facts?: JsonValue): Promise<void> {
    this.#show(await this.#app.call({ command: 'judge', run: id, facts }));
  }

  /** By the facts that the run has. */
  judgeAgain(run: Run): Promise<void> {
    return this.#app.attempt(async () => {
      await this.judge(run);
      this.#app.toast.say('Judged again.');
    });
  }

  #show(runs: Run[]): void {
    for (const run of runs) this.#app.viewer.laneOf(run.id)?.putRun(run);
    this.#app.libraryChanges += 1;
  }
}
