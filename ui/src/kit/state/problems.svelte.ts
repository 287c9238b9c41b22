import { toProblem } from '../../api/problem';
import type { Problem } from '../../api/types';

/** What has gone wrong, for the notice under the top bar. */
export class Problems {
  /** Why the last thing that the user tried did not work. */
  current = $state.raw<Problem | null>(null);
  /** Why the engine cannot be reached, for as long as that lasts. */
  outage = $state.raw<Problem | null>(null);

  /** Does what the user asked for, and shows the problem if there is one. */
  readonly attempt = async (action: () => Promise<unknown>): Promise<void> => {
    this.current = null;
    try {
      await action();
    } catch (thrown) {
      this.current = toProblem(thrown);
    }
  };

  /** Shows the problem of work that the user did not ask for, and leaves an earlier one alone. */
  readonly inBackground = (work: Promise<unknown>): void => {
    work.catch((thrown) => (this.current = toProblem(thrown)));
  };
}
