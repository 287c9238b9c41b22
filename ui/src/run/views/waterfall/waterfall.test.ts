import { expect, test } from 'vitest';
import type { Action, Step } from '../../../api/types';
import { aGroup, aRun, aStep, MODEL, TOOL } from '../../../testing/builders';
import { aRevisedRun } from '../../../testing/plans';
import { momentsOf } from '../../story/tell';
import { WorkClock } from './clock';
import { waterfallOf } from './rows';

/** Times are in milliseconds. */
const at = (start: number, path: string, action: Action, took: number | null, more = {}) =>
  aStep(path, action, { started_at: 1000 * start, duration_ms: took, ...more });

function draw(steps: Step[], now: number | null = null) {
  const run = aRun();
  const { rows, clock } = waterfallOf(momentsOf(run, steps), run, { now, isQueued: () => false });
  return { total: clock.total, rows: rows.slice(1) };
}

test('parallel work overlaps, counts once, and is listed by branch', () => {
  const { total, rows } = draw([
    aGroup('1', 'branch', 'one'),
    aGroup('2', 'branch', 'other'),
    at(0, '1/1', MODEL, 30),
    at(10, '2/1', MODEL, 40),
    at(30, '1/2', TOOL, 5),
  ]);
  expect(total).toBe(50);
  expect(rows).toMatchObject([
    { key: '1', span: [0, 35], time: '35 ms' },
    { key: '1/1', depth: 1, work: [[0, 30]] },
    { key: '1/2', work: [[30, 35]] },
    { key: '2', time: '40 ms' },
    { key: '2/1', work: [[10, 50]] },
  ]);
});

test('pauses, queues and questions take no room', () => {
  const { total, rows } = draw([
    at(0, '1', MODEL, 10, { queued_ms: 3000, held_ms: 1000 }),
    at(3010, '2', { kind: 'ask', question: '?' }, 0, { queued_ms: 9000, source: 'human' }),
    at(12_010, '3', TOOL, 5),
  ]);
  expect(total).toBe(15);
  expect(rows).toMatchObject([
    { work: [[0, 10]], wait: 'waited 3.0 s' },
    { work: [], span: [10, 10], wait: 'waited 9.0 s for you' },
    { work: [[10, 15]] },
  ]);
});

test('a wait shows while another branch works', () => {
  const { rows } = draw([at(0, '1', MODEL, 20), at(0, '2', MODEL, 20, { queued_ms: 20 })]);
  expect(rows[1]).toMatchObject({ span: [0, 40], work: [[20, 40]] });
});

test('code stands still while a tool inside it is paused', () => {
  const code = at(0, '1', { kind: 'code', source: '' }, 30, { queued_ms: 1000 });
  const { total, rows } = draw([code, at(10, '1/1', TOOL, 5, { queued_ms: 1000 })]);
  expect(total).toBe(30);
  expect(rows).toMatchObject([{ span: [0, 30] }, { work: [[10, 15]] }]);
});

test('replayed, scripted and skipped steps take no time', () => {
  const { total, rows } = draw([
    at(0, '1', MODEL, 9, { source: 'replayed' }),
    at(9, '2', MODEL, 9, { source: 'scripted' }),
    at(18, '3', TOOL, 9, { source: 'edited', skipped: true }),
  ]);
  expect(total).toBe(0);
  expect(rows.map(({ time }) => time)).toEqual(['replayed', 'scripted', 'not run']);
});

test('an open step grows unless it is paused, and an abandoned one has no length', () => {
  const open = at(0, '1', MODEL, null);
  expect(draw([open], 70)).toMatchObject({ total: 70, rows: [{ time: 'running' }] });
  expect(draw([{ ...open, paused: 'before' }], 70)).toMatchObject({ total: 0 });
  expect(draw([open])).toMatchObject({ total: 0, rows: [{ time: 'never ended' }] });
});

test('a sub-agent is named on its task', () => {
  expect(draw(aRevisedRun()).rows.map(({ label }) => label)).toContain('look · sub-agent: scout');
});

test('ticks are round', () => {
  expect(new WorkClock([[0, 7300]]).ticks).toEqual([0, 2000, 4000, 6000]);
  expect(new WorkClock([[0, 1.5]]).ticks).toEqual([0, 1]);
  expect(new WorkClock([]).ticks).toEqual([0]);
});

test('the ticks of a long run fall on round minutes and hours', () => {
  const inMinutes = (total: number) =>
    new WorkClock([[0, total * 60_000]]).ticks.map((tick) => tick / 60_000);
  expect(inMinutes(7)).toEqual([0, 2, 4, 6]);
  expect(inMinutes(350)).toEqual([0, 120, 240]);
});
