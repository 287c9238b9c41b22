// A clicker has two buttons. Each press moves the smallest thing that can still move.

import { createContext } from 'svelte';
import { takingTurns } from '../../api/taking-turns';
import type { Problems } from '../../kit/state/problems.svelte';
import type { Router } from '../../kit/state/router.svelte';
import type { Cursor } from '../../run/state/cursor.svelte';
import type { Navigator } from '../../run/state/navigator';
import type { Viewer } from '../../run/state/viewer.svelte';
import type { Lessons } from '../lessons/lessons.svelte';
import type { Talk } from '../talk/talk.svelte';
import { stretchOfPage } from './lesson-stretch';
import type { Stage } from './stage.svelte';

type Way = 1 | -1;

/** The share of a long page that one press scrolls by. */
const SCROLL = 0.8;
/** In pixels. Less than this is only a margin. */
const LEAST_UNREAD = 30;

interface Surroundings {
  problems: Problems;
  router: Router;
  viewer: Viewer;
  cursor: Cursor;
  navigator: Navigator;
  lessons: Lessons;
  talk: Talk;
  stage: Stage;
}

export class Clicker {
  readonly #inTurn = takingTurns();
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** A press waits for the one before it, which may still be opening an item. */
  click(way: Way): Promise<unknown> {
    return this.#inTurn(() => this.#around.problems.attempt(() => this.#move(way)));
  }

  async #move(way: Way): Promise<void> {
    const { stage, lessons, viewer, router } = this.#around;
    await stage.opening;
    if (!stage.isOn) return;
    if (stage.isBlank) return void (stage.isBlank = false);
    if (stage.trouble) return this.#moveInOrder(way);
    if (way > 0 && (reveal() || readOn())) return;
    const showsRun = router.shows('compare') && viewer.lanes.length > 0;
    const isOnPage = lessons.current && !lessons.hasStrayed;
    if (!showsRun ? scroll(way) : isOnPage ? this.#stepInPage(way) : this.#stepInRun(way)) return;
    // One press too many must not walk away from a live run.
    if (showsRun && viewer.cancellable) return;

    // A diff is a detour from a run, and the bar has no way back.
    if (router.shows('diff', 'library')) router.show('compare');
    else if (way > 0 && lessons.awaitsChange) await lessons.next();
    else if (stage.item) await this.#moveInOrder(way);
    else if (lessons.current) await (way > 0 ? lessons.next() : lessons.previous());
  }

  #stepInPage(way: Way): boolean {
    const { lessons, viewer, stage, talk, cursor } = this.#around;
    const [first, last] = stretchOfPage(lessons, viewer, stage, talk);
    const canStep = way > 0 ? cursor.position < last && !cursor.atEnd : cursor.position > first;
    if (canStep) cursor.step(way);
    return canStep;
  }

  #stepInRun(way: Way): boolean {
    const { viewer, cursor, navigator } = this.#around;
    if (way > 0 ? !cursor.atEnd : cursor.position > 0) {
      cursor.step(way);
      return true;
    }
    if (!viewer.turns[viewer.turn + way]) {
      if (way > 0) cursor.goToEnd();
      return false;
    }
    navigator.showTurn(viewer.turn + way);
    if (way > 0) cursor.goTo(0);
    return true;
  }

  async #moveInOrder(way: Way): Promise<void> {
    const { stage, viewer, cursor, navigator } = this.#around;
    if (!(await stage.go(this.#placeInOrder() + way))) return;
    // Going back arrives where going on had left.
    if (way < 0 && stage.item?.subject.kind === 'comparison') {
      navigator.showTurn(viewer.turns.length - 1);
      cursor.goToEnd();
    }
  }

  /** The speaker may have turned a lesson's pages with its own buttons, to a later item. */
  #placeInOrder(): number {
    const { stage, talk, lessons } = this.#around;
    const { lesson, page } = lessons.current ?? {};
    const reached = talk.items.findIndex(
      ({ subject }, index) =>
        index >= stage.index &&
        subject.kind === 'lesson-page' &&
        subject.lesson === lesson &&
        subject.page === page,
    );
    return Math.max(stage.index, reached);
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
