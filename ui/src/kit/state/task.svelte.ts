import { toProblem } from '../../api/problem';
import type { Problem } from '../../api/types';

/** Something that the user waits for, with how it went. Only the newest try counts. */
export class Task<Value> {
  busy = $state(false);
  value = $state.raw<Value | null>(null);
  problem = $state.raw<Problem | null>(null);

  #newest = 0;

  /** Gives whether this try succeeded and was still wanted. */
  async run(work: () => Promise<Value>): Promise<boolean> {
    const thisTry = ++this.#newest;
    this.busy = true;
    this.problem = null;
    const outcome = await work().then(
      (value) => ({ value, problem: null }),
      (thrown) => ({ value: null, problem: toProblem(thrown) }),
    );
    if (thisTry !== this.#newest) return false;
    this.value = outcome.value;
    this.problem = outcome.problem;
    this.busy = false;
    return outcome.problem === null;
  }

  /** Stops waiting, and forgets the outcome. An answer that still comes is ignored. */
  reset(): void {
    this.#newest += 1;
    this.busy = false;
    this.value = null;
    this.problem = null;
  }
}
