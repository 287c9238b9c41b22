import type { Run } from '../../api/types';
import { getRouter } from '../../kit/state/context';

/** Which two runs are held against each other. */
export class Diffs {
  /** The ids of the runs on the Diff screen. They are empty until two have been picked. */
  pair = $state.raw({ left: '', right: '' });
  /** The runs that are ticked in the Library, while two are being picked. */
  picked = $state.raw<Run[] | null>(null);

  readonly #router = getRouter();

  show(left: string, right: string): void {
    this.pair = { left, right };
    this.picked = null;
    this.#router.show('diff');
  }
}
