import type { Call } from '../../api/call';
import type { JsonValue, Run } from '../../api/types';
import type { LibraryNews } from '../../kit/state/library-news.svelte';
import type { Problems } from '../../kit/state/problems.svelte';
import type { Toast } from '../../kit/state/toast.svelte';
import type { Viewer } from './viewer.svelte';

interface Surroundings {
  call: Call;
  problems: Problems;
  toast: Toast;
  libraryNews: LibraryNews;
  viewer: Viewer;
}

/** Gives saved runs their verdicts later: by the judge, or by the user. */
export class Verdicts {
  /** The run whose facts are being asked for. */
  askingFor = $state.raw<Run | null>(null);

  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** `null` takes the decision back. */
  decide({ id }: Run, correct: boolean | null): Promise<void> {
    return this.#around.problems.attempt(async () =>
      this.#show([await this.#around.call({ command: 'decide_verdict', run: id, correct })]),
    );
  }

  /** Judges every lane of the run's turn. Rejects with a Problem. */
  async judge({ id }: Run, facts?: JsonValue): Promise<void> {
    this.#show(await this.#around.call({ command: 'judge', run: id, facts }));
  }

  /** By the facts that the run has. */
  judgeAgain(run: Run): Promise<void> {
    return this.#around.problems.attempt(async () => {
      await this.judge(run);
      this.#around.toast.say('Judged again.');
    });
  }

  #show(runs: Run[]): void {
    for (const run of runs) this.#around.viewer.laneOf(run.id)?.putRun(run);
    this.#around.libraryNews.changes += 1;
  }
}
