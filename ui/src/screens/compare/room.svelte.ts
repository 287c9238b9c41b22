import { MediaQuery } from 'svelte/reactivity';
import { getTeaching } from '../../kit/state/context';

/** How much fits. A lesson's panel takes some of the window, and a presenter's type as much again. */
export class Room {
  /** Of the screen, which is less than the window's beside a lesson. */
  width = $state(Infinity);

  readonly #wideWindow = new MediaQuery('min-width: 1280px');
  readonly #narrowWindow = new MediaQuery('width < 900px');
  readonly #teaching = getTeaching();

  get isWide(): boolean {
    const { isPresenting, inLesson } = this.#teaching;
    return !isPresenting && (inLesson ? this.width >= 1280 : this.#wideWindow.current);
  }

  get isNarrow(): boolean {
    const { isPresenting, inLesson } = this.#teaching;
    return inLesson ? this.width < 900 || isPresenting : this.#narrowWindow.current;
  }

  /** How many lanes can be open at once. In a narrow window, the style hides all but the chosen one. */
  get mostOpen(): number {
    if (this.isWide) return 4;
    return this.isNarrow && !this.#narrowWindow.current ? 1 : 3;
  }
}
