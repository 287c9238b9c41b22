import { describe, expect, test } from 'vitest';
import type { Run, Step } from '../../api/types';
import { aGroup, aReply, aRun, aStep, MODEL, TOOL } from '../../testing/builders';
import { momentsOf } from '../story/tell';
import { excerptOf, matchesOf } from './matches';
import { figuresIn, likeness, spelledIn } from './numbers';

const figure = (text: string) => figuresIn(text)[0];

describe('numbers', () => {
  test.each([
    ['It is $2,714.00, or 18%.', [2714, 18]],
    ['2300-414 and 5*-2, at (41.8, -87.6)', [2300, 414, 5, -2, 41.8, -87.6]],
    ['[100,200] f(100,200) 1,2,3', [100, 200, 100, 200, 1, 2, 3]],
    ['8,40 €, €1.234,50, -0,25 or (7,50%), not 1,200', [8.4, 1234.5, -0.25, 7.5, 1200]],
    ['[1,20] f(1,20) [3, 1,20] 5,10,15 1,20.5', [1, 20, 1, 20, 3, 1, 20, 5, 10, 15, 1, 20.5]],
    ['Ada,3,20 and 4,50,Bo are rows', [3, 20, 4, 50]],
    ['sub-3, UA837, #3f2a and v1.2 are names', []],
    ['11h on 2025-03-01 at 09:30, 1e-7', [11, '2025-03-01', '9:30', 1e-7]],
  ])('in %s', (text, values) => {
    expect(figuresIn(text).map(({ value }) => value)).toEqual(values);
  });

  test('can be spelled out', () => {
    const found = spelledIn('Four of us, someone said, tip twenty-five percent');
    expect(found).toMatchObject([{ value: 4 }, { value: 25, isPercent: true }]);
  });

  test.each([
    ['$2,714.00', '2714', 'same'],
    ['8,40', '8.4', 'same'],
    ['8,33', '8.3333', 'rounded'],
    ['0.18', '18%', 'percent'],
    ['7%', '0.07', 'percent'],
    ['$33.33', '33.3333', 'rounded'],
    ['136', '135.7', 'rounded'],
    ['0.18', '18', null],
    ['0', '0.18', null],
    ['135.7', '136', null],
    ['-5', '5', null],
  ])('%s after %s is %s', (later, earlier, expected) => {
    expect(likeness(figure(later), figure(earlier))).toBe(expected);
  });
});

describe('matches', () => {
  const run = aRun({}, { prompt: 'Split $2300 with 18% between twenty.' });
  const says = (path: string, text: string, more: Partial<Step> = {}) =>
    aStep(path, MODEL, { reply: aReply({ text }), ...more });
  const told = (of: Run, steps: Step[]) => ({ run: of, moments: momentsOf(of, steps) });

  function sources(text: string, key: string, ...turns: ReturnType<typeof told>[]) {
    const moment = turns.at(-1)?.moments.find((each) => each.key === key);
    return moment && matchesOf(figure(text), moment, turns).map(({ passage }) => passage.title);
  }

  test('are in the prompt and in earlier results, never in later ones or in replies', () => {
    const story = told(run, [
      says('1', 'It is 2714.'),
      aStep('2', TOOL, { result: { total: 2714, people: 20 } }),
      says('3', 'So 2714.'),
    ]);
    expect(sources('2714', '1', story)).toEqual([]);
    expect(sources('2714', '2', story)).toEqual([]);
    expect(sources('2714', '3', story)).toEqual(['The result of split_bill']);
    expect(sources('20', '3', story)).toEqual(['Your prompt', 'The result of split_bill']);
  });

  test('say when the user gave the result', () => {
    const edited = aStep('1', TOOL, { result: 7, source: 'edited', skipped: true });
    expect(sources('7', '2', told(run, [edited, says('2', '7')]))).toEqual([
      'Your result of split_bill',
    ]);
  });

  test('leave out a parallel result that had not come yet', () => {
    const after = (duration_ms: number) =>
      told(run, [
        aGroup('1', 'branch', 'one'),
        aStep('1/1', TOOL, { result: 7, duration_ms }),
        aGroup('2', 'branch', 'other'),
        says('2/1', '7', { started_at: 5000 }),
      ]);
    expect(sources('7', '2/1', after(4))).toHaveLength(1);
    expect(sources('7', '2/1', after(6))).toEqual([]);
  });

  test('reach into earlier turns, unless memory is off', () => {
    const next = (memory: 'full' | 'off') =>
      told(aRun({}, { turn: 1, switches: { ...run.setup.switches, memory } }), [says('1', '')]);
    expect(sources('2300', '1', told(run, []), next('full'))).toEqual(['Your prompt']);
    expect(sources('2300', '1', told(run, []), next('off'))).toEqual([]);
  });

  test('are quoted with the whole words around them', () => {
    const padding = 'and so forth '.repeat(9);
    const story = told(aRun({}, { prompt: `${padding}42 ${padding}` }), [says('1', '')]);
    const [match] = matchesOf(figure('42'), story.moments[1], [story]);
    expect(excerptOf(match)).toEqual({
      before: '…so forth and so forth and so forth ',
      after: ' and so forth and so forth and so…',
    });
  });
});
