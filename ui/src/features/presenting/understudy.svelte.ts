import { createContext } from 'svelte';
import type { Call } from '../../api/call';
import type { Problems } from '../../kit/state/problems.svelte';
import type { Router } from '../../kit/state/router.svelte';
import type { Cursor } from '../../run/state/cursor.svelte';
import type { Navigator } from '../../run/state/navigator';
import type { Viewer } from '../../run/state/viewer.svelte';
import type { Lessons } from '../lessons/lessons.svelte';
import type { Stage } from './stage.svelte';

interface Surroundings {
  call: Call;
  problems: Problems;
  router: Router;
  viewer: Viewer;
  cursor: Cursor;
  navigator: Navigator;
  lessons: Lessons;
  stage: Stage;
}

/** Puts a recording in the place of a live run that has stalled or failed. */
export class Understudy {
  #latest = $state.raw<{ place: string; otherPrompt: string | null } | null>(null);
  #isBusy = false;
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** The recording that stands in, for as long as it is on screen. */
  get onShow(): { otherPrompt: string | null } | null {
    const { router, viewer } = this.#around;
    const isShown = router.shows('compare') && this.#place === this.#latest?.place;
    return isShown && !viewer.running ? this.#latest : null;
  }

  get canStepIn(): boolean {
    const { router, viewer, stage } = this.#around;
    if (stage.trouble) return false;
    if (!router.shows('compare') || viewer.comparison?.origin !== 'user' || viewer.isOfTrace)
      return false;
    return viewer.latest.some(({ run }) => run.outcome.status !== 'finished');
  }

  async stepIn(): Promise<void> {
    const live = this.#around.viewer.comparison;
    if (!live || !this.canStepIn || this.#isBusy) return;
    this.#isBusy = true;
    await this.#around.problems.attempt(() => this.#replace(live.id));
    this.#isBusy = false;
  }

  async #replace(live: string): Promise<void> {
    const { viewer, cursor, lessons, call, problems, navigator } = this.#around;
    const prompt = viewer.latest[0]?.run.setup.prompt ?? '';
    const turn = viewer.turns.length - 1;
    // A lesson's words are about its own recording. Any other is looked for before the
    // cancelling, since without one the live run is all that there is.
    const found = lessons.spot ? null : await call({ command: 'understudy', comparison: live });
    if (viewer.cancellable) problems.inBackground(viewer.cancel());

    if (found) {
      await navigator.open(found.comparison.id);
      navigator.showTurn(viewer.turns[turn] ? turn : 0);
      cursor.goTo(0);
    } else await lessons.see(null);
    const isSame = viewer.lanes[0]?.run.setup.prompt === prompt;
    this.#latest = { place: this.#place, otherPrompt: isSame ? null : prompt };
  }

  /** Another item or page may show the same recording, and then it stands in for nothing. */
  get #place(): string {
    const { viewer, stage, lessons } = this.#around;
    return JSON.stringify([viewer.comparison?.id, stage.index, lessons.current]);
  }
}

export const [getUnderstudy, setUnderstudy] = createContext<Understudy>();
