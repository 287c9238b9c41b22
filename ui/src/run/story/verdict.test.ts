import { expect, test } from 'vitest';
import type { Check, Verdict } from '../../api/types';
import { aRun } from '../../testing/builders';
import { lacksFacts } from './judging';
import { describeGrades, standingOf, tellingCheck } from './verdict';

const check = (label: string, more: Partial<Check>): Check => ({
  label,
  expected: '1',
  found: null,
  passed: false,
  ...more,
});

test('a decision in a stranger’s file is the sender’s', () => {
  const verdict: Verdict = { grade: 'correct', checks: [], decided_by_user: true };
  const of = (from_file: boolean) => standingOf(aRun({ verdict }, { from_file })).decision;
  expect([false, true].map(of)).toEqual(['Decided by you', 'Decided by the sender']);
});

test('a check that failed tells more than one that is unclear', () => {
  const checks = [check('a', { passed: true }), check('b', { unclear: true }), check('c', {})];
  expect(tellingCheck({ grade: 'wrong', checks })?.label).toBe('c');
  expect(tellingCheck({ grade: 'unclear', checks: checks.slice(0, 2) })?.label).toBe('b');
});

test('a conversation counts its unclear turns apart', () => {
  expect(describeGrades(['correct', 'unclear', 'wrong'])).toBe('1 of 2 correct, 1 unclear');
  expect(describeGrades(['unclear', 'unclear'])).toBe('2 unclear');
});

test('a run whose question was edited says so, and asks for no facts', () => {
  const run = aRun({ status: 'finished', question_was_edited: true });
  expect(standingOf(run).reason).toContain('You edited the question');
  expect([run, aRun({ status: 'finished' })].map(lacksFacts)).toEqual([false, true]);
});
