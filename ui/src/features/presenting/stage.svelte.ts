import { createContext } from 'svelte';
import { toProblem } from '../../api/problem';
import type { Problem, TalkSubject } from '../../api/types';
import { getHost, getProblems, getRouter, getToast } from '../../kit/state/context';
import type { Destination } from '../../kit/state/router.svelte';
import { getCursor, getNavigator, getViewer } from '../../run/state/context';
import { getLessons } from '../lessons/lessons.svelte';
import { getTalk, type Item } from '../talk/talk.svelte';
import { getTrials } from '../trials/state/trials.svelte';

/** The others hold settings, keys, notes or the speaker's own runs. */
const FOR_AN_AUDIENCE: Destination[] = ['compare', 'diff', 'trials', 'lessons'];

/** Presenter mode, and the place in the running order. */
export class Stage {
  isOn = $state(false);
  isBlank = $state(false);
  showsNotes = $state(false);
  /** Why the item on show does not open. That is for the speaker, and not for the audience. */
  trouble = $state.raw<Problem | null>(null);

  /** Settles when the item that was asked for last is on screen. */
  opening: Promise<unknown> = Promise.resolve();

  /** The key of the item on show. `null` while presenting without the running order. */
  #key = $state<number | null>(null);
  /** What was on screen when the speaker last stopped. */
  #leftAt = '';
  readonly #fullScreen = getHost().fullScreen;
  readonly #problems = getProblems();
  readonly #router = getRouter();
  readonly #toast = getToast();
  readonly #viewer = getViewer();
  readonly #cursor = getCursor();
  readonly #navigator = getNavigator();
  readonly #lessons = getLessons();
  readonly #trials = getTrials();
  readonly #talk = getTalk();

  constructor() {
    this.#fullScreen?.onLeft?.(() => this.stop());
  }

  /** -1 outside the running order. */
  get index(): number {
    return this.#talk.items.findIndex(({ key }) => key === this.#key);
  }

  get item(): Item | undefined {
    return this.#talk.items[this.index];
  }

  /**
   * Presents what is on screen, or from the place where the speaker stopped. From a screen that
   * is not for an audience, or with `from`, it presents the running order.
   */
  start(from?: number): void {
    // A browser grants it only at once after a key or a click, so nothing is awaited first.
    this.#fill(true);
    if (this.isOn) return;
    this.isOn = true;
    this.#toast.text = '';
    if (this.#problems.current === this.trouble) this.#problems.current = null;
    const isPrivate = !this.#router.shows(...FOR_AN_AUDIENCE);
    if (isPrivate) this.#router.show('compare');
    else if (this.#scene === this.#leftAt) return;

    this.#key = this.trouble = null;
    if (!this.#viewer.running && !this.#lessons.current) this.#cursor.goTo(0);
    if (!isPrivate) return;
    this.opening = this.#problems.attempt(() => this.#talk.load()).then(() => this.go(from ?? 0));
  }

  stop(): void {
    if (!this.isOn) return;
    this.isOn = this.isBlank = this.showsNotes = false;
    if (this.trouble) this.#problems.current = this.trouble;
    this.#leftAt = this.#scene;
    this.#fill(false);
  }

  /** Gives false if there is no such item. One that does not open shows its title, and can be passed. */
  async go(index: number): Promise<boolean> {
    const item = this.#talk.items[index];
    if (!item) return false;
    this.#key = item.key;
    this.showsNotes = false;
    await (this.opening = this.#open(item));
    scrollTo(0, 0);
    return true;
  }

  async #open({ key, subject }: Item): Promise<void> {
    this.#problems.current = null;
    const trouble = await this.#show(subject).then(() => null, toProblem);
    if (key !== this.#key) return;
    this.trouble = trouble;
    if (trouble) this.#lessons.close();
  }

  async #show(subject: TalkSubject): Promise<void> {
    if (subject.kind === 'lesson-page') return this.#lessons.open(subject.lesson, subject.page);
    if (subject.kind === 'trials') {
      // A report that is at hand may be of a set that has been deleted since.
      const report = this.#trials.reportOf(subject.set);
      await report.refresh();
      if (report.problem) throw report.problem;
      await this.#trials.show(subject.set);
    } else {
      await this.#navigator.showComparison(subject.comparison);
      this.#navigator.showTurn(0);
      this.#cursor.goTo(0);
    }
    this.#lessons.close();
  }

  get #scene(): string {
    return JSON.stringify([
      this.#router.screen,
      this.#viewer.comparison?.id,
      this.#lessons.current,
      this.#trials.shown,
    ]);
  }

  /** If full screen is refused, as in a frame, the talk goes on in the window. */
  #fill(isOn: boolean): void {
    this.#fullScreen?.set(isOn).catch(() => undefined);
  }
}

export const [getStage, setStage] = createContext<Stage>();
