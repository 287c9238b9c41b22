import type { JsonValue, Run } from '../../api/types';
import { getCall, getHost, getLibraryNews, getProblems, getToast } from '../../kit/state/context';
import { getViewer } from './context';

/** Gives saved runs their verdicts later: by the judge, or by the user. */
export class Verdicts {
  /** The run whose facts are being asked for. */
  askingFor = $state.raw<Run | null>(null);

  readonly #host = getHost();
  readonly #call = getCall();
  readonly #problems = getProblems();
  readonly #toast = getToast();
  readonly #libraryNews = getLibraryNews();
  readonly #viewer = getViewer();

  /** `null` where those on screen cannot be changed. */
  get ifChangeable(): Verdicts | null {
    return this.#host.isReadOnly || this.#viewer.isExample ? null : this;
  }

  /** `null` takes the decision back. */
  decide({ id }: Run, correct: boolean | null): Promise<void> {
    return this.#problems.attempt(async () =>
      this.#show([await this.#call({ command: 'decide_verdict', run: id, correct })]),
    );
  }

  /** Judges every lane of the run's turn. Rejects with a Problem. */
  async judge({ id }: Run, facts?: JsonValue): Promise<void> {
    this.#show(await this.#call({ command: 'judge', run: id, facts }));
  }

  /** By the facts that the run has. */
  judgeAgain(run: Run): Promise<void> {
    return this.#problems.attempt(async () => {
      await this.judge(run);
      this.#toast.say('Judged again.');
    });
  }

  #show(runs: Run[]): void {
    for (const run of runs) this.#viewer.laneOf(run.id)?.putRun(run);
    this.#libraryNews.changes += 1;
  }
}
