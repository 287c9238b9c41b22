import { expect, test } from 'vitest';
import type { BotSource, Outcome, Step } from '../../../api/types';
import { aGroup, aRun, aStep, MODEL, TOOL } from '../../../testing/builders';
import { aRevisedRun } from '../../../testing/plans';
import { momentsOf } from '../../story/tell';
import { linesAt } from './locate';
import { piecesOf } from './pieces';

const BOTS = import.meta.glob<string>('../../../../../src-tauri/crates/engine/src/bots/*.rs', {
  query: '?raw',
  import: 'default',
  eager: true,
});

test('the bots’ source is shown letter for letter', () => {
  const lines = Object.values(BOTS).flatMap((text) => text.split(/\r?\n/));
  const shown = lines.map((line) => piecesOf(line).map(({ text }) => text));
  expect(lines.length).toBeGreaterThan(100);
  expect(shown.map((pieces) => pieces.join(''))).toEqual(lines);
});

const SOURCE: BotSource = { text: '', start: 1, skip: 2, output: 3, exits: [['pass-limit', 4]] };
const on = (number: number, bot = 'agent') => ({ line: { bot, number, version: '' } });

/** For each moment, the numbers of the lines that it lights. */
function lit(steps: Step[], outcome: Partial<Outcome> = {}): string {
  const run = aRun(outcome);
  const moments = momentsOf(run, steps);
  const numbersAt = (position: number) =>
    linesAt(moments, position, run, SOURCE).map(({ number }) => number);
  return moments.map((_, position) => numbersAt(position).join('>')).join(' ');
}

const aPass = () => [aGroup('1', 'pass', 'pass', on(10)), aStep('1/1', MODEL, on(11))];

test('a run that never returned ends on the line that stopped it', () => {
  expect(lit(aPass(), { status: 'finished', stop_reason: 'pass-limit' })).toBe('1 11 4');
  expect(lit(aPass(), { status: 'failed', stop_reason: 'error' })).toBe('1 11 11');
});

test('a cell’s output and a skipped stage have lines of their own', () => {
  const cell = () => [
    aStep('1/2', { kind: 'code', source: '' }, on(12)),
    aStep('1/2/1', TOOL, on(12)),
  ];
  expect(lit([...aPass(), ...cell()])).toBe('1 11 12 12 3');
  expect(lit([aGroup('1', 'stage', 'unneeded', { ...on(10), notes: ['Skipped.'] })])).toBe('1 2');
});

test('a sub-agent runs the agent’s loop inside the planner’s line', () => {
  // The planner's steps are on the line of their phase, and those in a pass are the agent's.
  const lineOf = ({ path }: Step) =>
    path.split('/').length > 3 ? on(11) : on(20 + Number(path[0]), 'planner');
  expect(lit(aRevisedRun().map((step) => ({ ...step, ...lineOf(step) })))).toBe(
    '1 21 21 22 22 22>11 23 23 24 24>11 25 25 26 26',
  );
});

test('a step without a line lights none', () => {
  expect(lit([aStep('1', MODEL)])).toBe('1 ');
});
