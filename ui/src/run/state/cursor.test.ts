import { afterEach, expect, test, vi } from 'vitest';
import { Cursor } from './cursor.svelte';

function cursorOver(lengths: number[]) {
  const cursor = new Cursor(() => lengths);
  return { cursor, positions: () => lengths.map((_, lane) => cursor.positionIn(lane)) };
}

afterEach(() => vi.useRealTimers());

test('follows growing lanes until it is moved, and again from End', () => {
  const lengths = [2, 2];
  const { cursor, positions } = cursorOver(lengths);
  lengths[1] = 4;
  expect(positions()).toEqual([1, 3]);
  cursor.step(-1);
  lengths[1] = 6;
  expect(positions()).toEqual([1, 2]);
  cursor.goToEnd();
  lengths[1] = 8;
  expect(positions()).toEqual([1, 7]);
});

test('together, a short lane waits at its end while the others go on', () => {
  const { cursor, positions } = cursorOver([3, 6]);
  cursor.choose(0, 2);
  cursor.step(1);
  expect(positions()).toEqual([2, 3]);
});

test('alone, only the chosen lane moves, and together brings the others to it', () => {
  const { cursor, positions } = cursorOver([3, 6]);
  cursor.toggleTogether();
  cursor.goTo(1);
  expect(positions()).toEqual([2, 1]);
  cursor.toggleTogether();
  expect(positions()).toEqual([1, 1]);
});

test('stays within the steps and lanes that exist', () => {
  const { cursor, positions } = cursorOver([3, 6]);
  cursor.choose(0, -5);
  cursor.chooseLane(2);
  expect([cursor.lane, ...positions()]).toEqual([0, 0, 0]);
  cursor.goTo(99);
  cursor.step(-1);
  expect(positions()).toEqual([2, 4]);
});

test('plays from the start when at the end, and stops by itself', () => {
  vi.useFakeTimers();
  const { cursor } = cursorOver([3]);
  cursor.togglePlay();
  expect([cursor.position, cursor.playing]).toEqual([0, true]);
  vi.advanceTimersToNextTimer();
  expect([cursor.position, cursor.playing]).toEqual([1, true]);
  vi.advanceTimersToNextTimer();
  expect([cursor.position, cursor.playing]).toEqual([2, false]);
});

test('the lanes chosen lately stay open, and choosing an open one folds none', () => {
  const cursor = new Cursor(() => [1, 1, 1, 1, 1, 1, 1]);
  expect(cursor.openLanes(4)).toEqual([3, 4, 5, 6]);
  cursor.chooseLane(3);
  expect(cursor.openLanes(4)).toEqual([3, 4, 5, 6]);
  cursor.chooseLane(0);
  expect(cursor.openLanes(4)).toEqual([0, 3, 5, 6]);
});
