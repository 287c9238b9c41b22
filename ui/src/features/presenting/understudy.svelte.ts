import type { App } from '../../app/frame/app.svelte';

/** Puts a recording in the place of a live run that has stalled or failed. */
export class Understudy {
  #latest = $state.raw<{ place: string; otherPrompt: string | null } | null>(null);
  #isBusy = false;
  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
  }

  /** The recording that stands in, for as long as it is on screen. */
  get onShow(): { otherPrompt: string | null } | null {
    const { screen, viewer } = this.#app;
    const isShown = screen === 'compare' && this.#place === this.#latest?.place;
    return isShown && !viewer.running ? this.#latest : null;
  }

  get canStepIn(): boolean {
    const { screen, viewer, stage } = this.#app;
    if (stage.trouble) return false;
    if (screen !== 'compare' || viewer.comparison?.origin !== 'user' || viewer.isOfTrace)
      return false;
    return viewer.latest.some(({ run }) => run.outcome.status !== 'finished');
  }

  async stepIn(): Promise<void> {
    const live = this.#app.viewer.comparison;
    if (!live || !this.canStepIn || this.#isBusy) return;
    this.#isBusy = true;
    await this.#app.attempt(() => this.#replace(live.id));
    this.#isBusy = false;
  }

  async #replace(live: string): Promise<void> {
    const app = this.#app;
    const { viewer, cursor, lessons } = app;
    const prompt = viewer.latest[0]?.run.setup.prompt ?? '';
    const turn = viewer.turns.length - 1;
    // A lesson's words are about its own recording. Any other is looked for before the
    // cancelling, since without one the live run is all that there is.
    const found = lessons.spot ? null : await app.call({ command: 'understudy', comparison: live });
    if (viewer.cancellable) app.inBackground(viewer.cancel());

    if (found) {
      await app.navigator.open(found.comparison.id);
      app.navigator.showTurn(viewer.turns[turn] ? turn : 0);
      cursor.goTo(0);
    } else await lessons.see(null);
    const isSame = viewer.lanes[0]?.run.setup.prompt === prompt;
    this.#latest = { place: this.#place, otherPrompt: isSame ? null : prompt };
  }

  /** Another item or page may show the same recording, and then it stands in for nothing. */
  get #place(): string {
    const { viewer, stage, lessons } = this.#app;
    return JSON.stringify([viewer.comparison?.id, stage.index, lessons.current]);
  }
}
