// A clicker has two buttons. Each press moves the smallest thing that can still move.

import { createContext } from 'svelte';
import { takingTurns } from '../../api/taking-turns';
import { getProblems, getRouter } from '../../kit/state/context';
import { getCursor, getNavigator, getViewer } from '../../run/state/context';
import { getLessons } from '../lessons/lessons.svelte';
import { getTalk } from '../talk/talk.svelte';
import { stretchOfPage } from './lesson-stretch';
import { getStage } from './stage.svelte';

type Way = 1 | -1;

/** The share of a long page that one press scrolls by. */
const SCROLL = 0.8;
/** In pixels. Less than this is only a margin. */
const LEAST_UNREAD = 30;

export class Clicker {
  readonly #inTurn = takingTurns();
  readonly #problems = getProblems();
  readonly #router = getRouter();
  readonly #viewer = getViewer();
  readonly #cursor = getCursor();
  readonly #navigator = getNavigator();
  readonly #lessons = getLessons();
  readonly #talk = getTalk();
  readonly #stage = getStage();

  /** A press waits for the one before it, which may still be opening an item. */
  click(way: Way): Promise<unknown> {
    return this.#inTurn(() => this.#problems.attempt(() => this.#move(way)));
  }

  async #move(way: Way): Promise<void> {
    await this.#stage.opening;
    if (!this.#stage.isOn) return;
    if (this.#stage.isBlank) return void (this.#stage.isBlank = false);
    if (this.#stage.trouble) return this.#moveInOrder(way);
    if (way > 0 && (reveal() || readOn())) return;
    const showsRun = this.#router.shows('compare') && this.#viewer.lanes.length > 0;
    const isOnPage = this.#lessons.current && !this.#lessons.hasStrayed;
    if (!showsRun ? scroll(way) : isOnPage ? this.#stepInPage(way) : this.#stepInRun(way)) return;
    // One press too many must not walk away from a live run.
    if (showsRun && this.#viewer.cancellable) return;

    // A diff is a detour from a run, and the bar has no way back.
    if (this.#router.shows('diff', 'library')) this.#router.show('compare');
    else if (way > 0 && this.#lessons.awaitsChange) await this.#lessons.next();
    else if (this.#stage.item) await this.#moveInOrder(way);
    else if (this.#lessons.current)
      await (way > 0 ? this.#lessons.next() : this.#lessons.previous());
  }

  #stepInPage(way: Way): boolean {
    const [first, last] = stretchOfPage(this.#lessons, this.#viewer, this.#stage, this.#talk);
    const canStep =
      way > 0 ? this.#cursor.position < last && !this.#cursor.atEnd : this.#cursor.position > first;
    if (canStep) this.#cursor.step(way);
    return canStep;
  }

  #stepInRun(way: Way): boolean {
    if (way > 0 ? !this.#cursor.atEnd : this.#cursor.position > 0) {
      this.#cursor.step(way);
      return true;
    }
    if (!this.#viewer.turns[this.#viewer.turn + way]) {
      if (way > 0) this.#cursor.goToEnd();
      return false;
    }
    this.#navigator.showTurn(this.#viewer.turn + way);
    if (way > 0) this.#cursor.goTo(0);
    return true;
  }

  async #moveInOrder(way: Way): Promise<void> {
    if (!(await this.#stage.go(this.#placeInOrder() + way))) return;
    // Going back arrives where going on had left.
    if (way < 0 && this.#stage.item?.subject.kind === 'comparison') {
      this.#navigator.showTurn(this.#viewer.turns.length - 1);
      this.#cursor.goToEnd();
    }
  }

  /** The speaker may have turned a lesson's pages with its own buttons, to a later item. */
  #placeInOrder(): number {
    const { lesson, page } = this.#lessons.current ?? {};
    const reached = this.#talk.items.findIndex(
      ({ subject }, index) =>
        index >= this.#stage.index &&
        subject.kind === 'lesson-page' &&
        subject.lesson === lesson &&
        subject.page === page,
    );
    return Math.max(this.#stage.index, reached);
  }
}

/** Presses a button that holds a result back, once the page has been scrolled to it. */
function reveal(): boolean {
  const button = document.querySelector<HTMLElement>('[data-reveals]');
  if (!button || button.getBoundingClientRect().bottom > innerHeight) return false;
  button.click();
  return true;
}

/** In large type, a lesson's page can be longer than its panel. */
function readOn(): boolean {
  const text = document.querySelector('aside[aria-label=Lesson] article');
  if (!text || text.scrollHeight - text.scrollTop - text.clientHeight < LEAST_UNREAD) return false;
  text.scrollBy(0, SCROLL * text.clientHeight);
  return true;
}

function scroll(way: Way): boolean {
  const before = scrollY;
  scrollBy(0, way * SCROLL * innerHeight);
  return scrollY !== before;
}

export const [getClicker, setClicker] = createContext<Clicker>();
