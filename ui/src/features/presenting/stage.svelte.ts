import type { FullScreen } from '../../api/host';
import { toProblem } from '../../api/problem';
import type { Problem, TalkSubject } from '../../api/types';
import type { App } from '../../app/frame/app.svelte';
import type { Screen } from '../../app/window/screens';
import type { Item } from '../talk/talk.svelte';
import { Understudy } from './understudy.svelte';

/** The others hold settings, keys, notes or the speaker's own runs. */
const FOR_AN_AUDIENCE: Screen[] = ['compare', 'diff', 'trials', 'lessons'];

/** Presenter mode, and the place in the running order. */
export class Stage {
  isOn = $state(false);
  isBlank = $state(false);
  showsNotes = $state(false);
  /** Why the item on show does not open. That is for the speaker, and not for the audience. */
  trouble = $state.raw<Problem | null>(null);
  readonly understudy: Understudy;
  /** Settles when the item that was asked for last is on screen. */
  opening: Promise<unknown> = Promise.resolve();

  /** The key of the item on show. `null` while presenting without the running order. */
  #key = $state<number | null>(null);
  /** What was on screen when the speaker last stopped. */
  #leftAt = '';
  readonly #app: App;
  readonly #fullScreen: FullScreen | undefined;

  constructor(app: App, fullScreen?: FullScreen) {
    this.#app = app;
    this.#fullScreen = fullScreen;
    this.understudy = new Understudy(app);
    fullScreen?.onLeft?.(() => this.stop());
  }

  /** -1 outside the running order. */
  get index(): number {
    return this.#app.talk.items.findIndex(({ key }) => key === this.#key);
  }

  get item(): Item | undefined {
    return this.#app.talk.items[this.index];
  }

  /**
   * Presents what is on screen, or from the place where the speaker stopped. From a screen that
   * is not for an audience, or with `from`, it presents the running order.
   */
  start(from?: number): void {
    const app = this.#app;
    // A browser grants it only at once after a key or a click, so nothing is awaited first.
    this.#fill(true);
    if (this.isOn) return;
    this.isOn = true;
    app.toast.text = '';
    if (app.problem === this.trouble) app.problem = null;
    const isPrivate = !FOR_AN_AUDIENCE.includes(app.screen);
    if (isPrivate) app.screen = 'compare';
    else if (this.#scene === this.#leftAt) return;

    this.#key = this.trouble = null;
    if (!app.viewer.running && !app.lessons.current) app.cursor.goTo(0);
    if (!isPrivate) return;
    this.opening = app.attempt(() => app.talk.load()).then(() => this.go(from ?? 0));
  }

  stop(): void {
    if (!this.isOn) return;
    this.isOn = this.isBlank = this.showsNotes = false;
    if (this.trouble) this.#app.problem = this.trouble;
    this.#leftAt = this.#scene;
    this.#fill(false);
  }

  /** Gives false if there is no such item. One that does not open shows its title, and can be passed. */
  async go(index: number): Promise<boolean> {
    const item = this.#app.talk.items[index];
    if (!item) return false;
    this.#key = item.key;
    this.showsNotes = false;
    await (this.opening = this.#open(item));
    scrollTo(0, 0);
    return true;
  }

  async #open({ key, subject }: Item): Promise<void> {
    this.#app.problem = null;
    const trouble = await this.#show(subject).then(() => null, toProblem);
    if (key !== this.#key) return;
    this.trouble = trouble;
    if (trouble) this.#app.lessons.close();
  }

  async #show(subject: TalkSubject): Promise<void> {
    const app = this.#app;
    if (subject.kind === 'lesson-page') return app.lessons.open(subject.lesson, subject.page);
    if (subject.kind === 'trials') {
      // A report that is at hand may be of a set that has been deleted since.
      const report = app.trials.reportOf(subject.set);
      await report.refresh();
      if (report.problem) throw report.problem;
      await app.trials.show(subject.set);
    } else {
      await app.navigator.showComparison(subject.comparison);
      app.navigator.showTurn(0);
      app.cursor.goTo(0);
    }
    app.lessons.close();
  }

  get #scene(): string {
    const { screen, viewer, lessons, trials } = this.#app;
    return JSON.stringify([screen, viewer.comparison?.id, lessons.current, trials.shown]);
  }

  /** If full screen is refused, as in a frame, the talk goes on in the window. */
  #fill(isOn: boolean): void {
    this.#fullScreen?.set(isOn).catch(() => undefined);
  }
}
