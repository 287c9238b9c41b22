import { expect, test } from 'vitest';
import type { Step } from '../../../api/types';
import { wrap } from '../../../kit/drawing/wrap';
import { aReply, aRun, aStep, MODEL, TOOL } from '../../../testing/builders';
import { aRevisedRun } from '../../../testing/plans';
import { momentsOf } from '../../story/tell';
import { exchangesOf } from './exchanges';

/** Without the prompt. */
function arrows(...steps: Step[]): string[] {
  const run = aRun();
  return momentsOf(run, steps)
    .slice(1)
    .flatMap((moment) => exchangesOf(moment, run))
    .map(({ from, to, caption, text }) => `${from}>${to} ${caption}: ${text}`);
}

const reply = aReply({ tool_calls: [{ id: '1', name: 'split_bill', arguments: { total: 8 } }] });

test('a model only asks for a tool, and the host calls it', () => {
  const asks = aStep('1', { ...MODEL, protocol: 'native' }, { reply });
  const call = aStep('2', { ...TOOL, arguments: { total: 8 } }, { result: 4 });
  expect(arrows(asks, call)).toEqual([
    'host>model sends: 2 messages and the tools',
    'model>host asks for: split_bill(8)',
    'host>tool call: split_bill(8)',
    'tool>host result: 4',
  ]);
});

test('what the user gave comes from the user', () => {
  const original_output = { reply: null, result: 4, error: null };
  expect(arrows(aStep('1', TOOL, { source: 'edited', result: 5, original_output }))).toEqual([
    'host>tool call: split_bill()',
    'tool>host result: 4',
    'you>host result, as the tool (edited): 5',
  ]);
  expect(arrows(aStep('1', TOOL, { source: 'edited', result: 5, skipped: true }))).toEqual([
    'host>host does not send: split_bill()',
    'you>host result, as the tool (edited): 5',
  ]);
  expect(arrows(aStep('1', MODEL, { source: 'human', reply }))).toEqual([
    'host>you sends: 2 messages',
    'you>host asks for, as the model: split_bill(8)',
  ]);
});

test('an open call has no answer yet, and a paused one has not been sent', () => {
  expect(arrows(aStep('1', TOOL, { duration_ms: null }))).toEqual(['host>tool call: split_bill()']);
  expect(arrows(aStep('1', TOOL, { duration_ms: null, paused: 'before' }))).toEqual([
    'host>host paused before: split_bill()',
  ]);
});

test('a replayed step says so', () => {
  expect(arrows(aStep('1', TOOL, { source: 'replayed', result: 4 }))[1]).toBe(
    'tool>host result (replayed): 4',
  );
});

test('every moment of a planner is drawn, and all of it passes through the host', () => {
  const run = aRun({ status: 'finished', answer: 'Yes.' }, { bot: 'planner' });
  for (const moment of momentsOf(run, aRevisedRun())) {
    const exchanges = exchangesOf(moment, run);
    expect(exchanges).not.toEqual([]);
    for (const { from, to } of exchanges) expect([from, to]).toContain('host');
  }
});

test('text is wrapped at spaces, cut short, and made fit for XML', () => {
  expect(wrap('one two three', 7, 3)).toEqual(['one two', 'three']);
  expect(wrap('abcdefghijklmnop', 5, 2)).toEqual(['abcde', 'fghi…']);
  expect(wrap('東京東京', 4, 2)).toEqual(['東京', '東京']);
  expect(wrap('a\u0000b\n\ud800c', 9, 1)).toEqual(['a b c']);
});
