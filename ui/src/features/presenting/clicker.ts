// A clicker has two buttons. Each press moves the smallest thing that can still move.

import { takingTurns } from '../../api/taking-turns';
import type { App } from '../../app/frame/app.svelte';
import { stretchOfPage } from './lesson-stretch';

type Way = 1 | -1;

/** The share of a long page that one press scrolls by. */
const SCROLL = 0.8;
/** In pixels. Less than this is only a margin. */
const LEAST_UNREAD = 30;

const inTurn = takingTurns();

/** A press waits for the one before it, which may still be opening an item. */
export function click(app: App, way: Way): Promise<unknown> {
  return inTurn(() => app.attempt(() => move(app, way)));
}

async function move(app: App, way: Way): Promise<void> {
  const { stage, lessons, viewer } = app;
  await stage.opening;
  if (!stage.isOn) return;
  if (stage.isBlank) return void (stage.isBlank = false);
  if (stage.trouble) return moveInOrder(app, way);
  if (way > 0 && (reveal() || readOn())) return;
  const showsRun = app.screen === 'compare' && viewer.lanes.length > 0;
  const isOnPage = lessons.current && !lessons.hasStrayed;
  if (!showsRun ? scroll(way) : isOnPage ? stepInPage(app, way) : stepInRun(app, way)) return;
  // One press too many must not walk away from a live run.
  if (showsRun && viewer.cancellable) return;

  // A diff is a detour from a run, and the bar has no way back.
  if (app.screen === 'diff' || app.screen === 'library') app.screen = 'compare';
  else if (way > 0 && lessons.awaitsChange) await lessons.next();
  else if (stage.item) await moveInOrder(app, way);
  else if (lessons.current) await (way > 0 ? lessons.next() : lessons.previous());
}

function stepInPage(app: App, way: Way): boolean {
  const { cursor } = app;
  const [first, last] = stretchOfPage(app);
  const canStep = way > 0 ? cursor.position < last && !cursor.atEnd : cursor.position > first;
  if (canStep) cursor.step(way);
  return canStep;
}

function stepInRun(app: App, way: Way): boolean {
  const { viewer, cursor } = app;
  if (way > 0 ? !cursor.atEnd : cursor.position > 0) {
    cursor.step(way);
    return true;
  }
  if (!viewer.turns[viewer.turn + way]) {
    if (way > 0) cursor.goToEnd();
    return false;
  }
  app.navigator.showTurn(viewer.turn + way);
  if (way > 0) cursor.goTo(0);
  return true;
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

async function moveInOrder(app: App, way: Way): Promise<void> {
  const { stage, viewer, cursor } = app;
  if (!(await stage.go(placeInOrder(app) + way))) return;
  // Going back arrives where going on had left.
  if (way < 0 && stage.item?.subject.kind === 'comparison') {
    app.navigator.showTurn(viewer.turns.length - 1);
    cursor.goToEnd();
  }
}

/** The speaker may have turned a lesson's pages with its own buttons, to a later item. */
function placeInOrder({ stage, talk, lessons }: App): number {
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
