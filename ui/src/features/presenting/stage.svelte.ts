import { createContext } from 'svelte';
import type { FullScreen } from '../../api/host';
import { toProblem } from '../../api/problem';
import type { Problem, TalkSubject } from '../../api/types';
import type { Problems } from '../../kit/state/problems.svelte';
import type { Destination, Router } from '../../kit/state/router.svelte';
import type { Toast } from '../../kit/state/toast.svelte';
import type { Cursor } from '../../run/state/cursor.svelte';
import type { Navigator } from '../../run/state/navigator';
import type { Viewer } from '../../run/state/viewer.svelte';
import type { Lessons } from '../lessons/lessons.svelte';
import type { Item, Talk } from '../talk/talk.svelte';
import type { Trials } from '../trials/state/trials.svelte';

/** The others hold settings, keys, notes or the speaker's own runs. */
const FOR_AN_AUDIENCE: Destination[] = ['compare', 'diff', 'trials', 'lessons'];

interface Surroundings {
  fullScreen?: FullScreen;
  problems: Problems;
  router: Router;
  toast: Toast;
  viewer: Viewer;
  cursor: Cursor;
  navigator: Navigator;
  lessons: Lessons;
  trials: Trials;
  talk: Talk;
}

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
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;

    around.fullScreen?.onLeft?.(() => this.stop());
  }

  /** -1 outside the running order. */
  get index(): number {
    return this.#around.talk.items.findIndex(({ key }) => key === this.#key);
  }

  get item(): Item | undefined {
    return this.#around.talk.items[this.index];
  }

  /**
   * Presents what is on screen, or from the place where the speaker stopped. From a screen that
   * is not for an audience, or with `from`, it presents the running order.
   */
  start(from?: number): void {
    const { toast, problems, router, viewer, lessons, cursor, talk } = this.#around;
    // A browser grants it only at once after a key or a click, so nothing is awaited first.
    this.#fill(true);
    if (this.isOn) return;
    this.isOn = true;
    toast.text = '';
    if (problems.current === this.trouble) problems.current = null;
    const isPrivate = !router.shows(...FOR_AN_AUDIENCE);
    if (isPrivate) router.show('compare');
    else if (this.#scene === this.#leftAt) return;

    this.#key = this.trouble = null;
    if (!viewer.running && !lessons.current) cursor.goTo(0);
    if (!isPrivate) return;
    this.opening = problems.attempt(() => talk.load()).then(() => this.go(from ?? 0));
  }

  stop(): void {
    if (!this.isOn) return;
    this.isOn = this.isBlank = this.showsNotes = false;
    if (this.trouble) this.#around.problems.current = this.trouble;
    this.#leftAt = this.#scene;
    this.#fill(false);
  }

  /** Gives false if there is no such item. One that does not open shows its title, and can be passed. */
  async go(index: number): Promise<boolean> {
    const item = this.#around.talk.items[index];
    if (!item) return false;
    this.#key = item.key;
    this.showsNotes = false;
    await (this.opening = this.#open(item));
    scrollTo(0, 0);
    return true;
  }

  async #open({ key, subject }: Item): Promise<void> {
    this.#around.problems.current = null;
    const trouble = await this.#show(subject).then(() => null, toProblem);
    if (key !== this.#key) return;
    this.trouble = trouble;
    if (trouble) this.#around.lessons.close();
  }

  async #show(subject: TalkSubject): Promise<void> {
    const { lessons, trials, navigator, cursor } = this.#around;
    if (subject.kind === 'lesson-page') return lessons.open(subject.lesson, subject.page);
    if (subject.kind === 'trials') {
      // A report that is at hand may be of a set that has been deleted since.
      const report = trials.reportOf(subject.set);
      await report.refresh();
      if (report.problem) throw report.problem;
      await trials.show(subject.set);
    } else {
      await navigator.showComparison(subject.comparison);
      navigator.showTurn(0);
      cursor.goTo(0);
    }
    lessons.close();
  }

  get #scene(): string {
    const { router, viewer, lessons, trials } = this.#around;
    return JSON.stringify([router.screen, viewer.comparison?.id, lessons.current, trials.shown]);
  }

  /** If full screen is refused, as in a frame, the talk goes on in the window. */
  #fill(isOn: boolean): void {
    this.#around.fullScreen?.set(isOn).catch(() => undefined);
  }
}

export const [getStage, setStage] = createContext<Stage>();
