import { createContext } from 'svelte';
import { getCall, getProblems, getRouter } from '../../kit/state/context';
import { getCursor, getNavigator, getViewer } from '../../run/state/context';
import { getLessons } from '../lessons/lessons.svelte';
import { getStage } from './stage.svelte';

/** Puts a recording in the place of a live run that has stalled or failed. */
export class Understudy {
  #latest = $state.raw<{ place: string; otherPrompt: string | null } | null>(null);
  #isBusy = false;
  readonly #call = getCall();
  readonly #problems = getProblems();
  readonly #router = getRouter();
  readonly #viewer = getViewer();
  readonly #cursor = getCursor();
  readonly #navigator = getNavigator();
  readonly #lessons = getLessons();
  readonly #stage = getStage();

  /** The recording that stands in, for as long as it is on screen. */
  get onShow(): { otherPrompt: string | null } | null {
    const isShown = this.#router.shows('compare') && this.#place === this.#latest?.place;
    return isShown && !this.#viewer.running ? this.#latest : null;
  }

  get canStepIn(): boolean {
    const { comparison, isOfTrace, latest } = this.#viewer;
    if (this.#stage.trouble || !this.#router.shows('compare')) return false;
    if (comparison?.origin !== 'user' || isOfTrace) return false;
    return latest.some(({ run }) => run.outcome.status !== 'finished');
  }

  async stepIn(): Promise<void> {
    const live = this.#viewer.comparison;
    if (!live || !this.canStepIn || this.#isBusy) return;
    this.#isBusy = true;
    await this.#problems.attempt(() => this.#replace(live.id));
    this.#isBusy = false;
  }

  async #replace(live: string): Promise<void> {
    const prompt = this.#viewer.latest[0]?.run.setup.prompt ?? '';
    const turn = this.#viewer.turns.length - 1;
    // A lesson's words are about its own recording. Any other is looked for before the
    // cancelling, since without one the live run is all that there is.
    const found = this.#lessons.spot
      ? null
      : await this.#call({ command: 'understudy', comparison: live });
    if (this.#viewer.cancellable) this.#problems.inBackground(this.#viewer.cancel());

    if (found) {
      await this.#navigator.open(found.comparison.id);
      this.#navigator.showTurn(this.#viewer.turns[turn] ? turn : 0);
      this.#cursor.goTo(0);
    } else await this.#lessons.see(null);
    const isSame = this.#viewer.lanes[0]?.run.setup.prompt === prompt;
    this.#latest = { place: this.#place, otherPrompt: isSame ? null : prompt };
  }

  /** Another item or page may show the same recording, and then it stands in for nothing. */
  get #place(): string {
    return JSON.stringify([this.#viewer.comparison?.id, this.#stage.index, this.#lessons.current]);
  }
}

export const [getUnderstudy, setUnderstudy] = createContext<Understudy>();
