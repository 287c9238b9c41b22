import { expect, test } from 'vitest';
import type { DiffRow } from '../../api/types';
import { aStep, TOOL } from '../../testing/builders';
import { describeRow, linesOf } from './rows';

const step = aStep('1', TOOL);
const alike: DiffRow = { left: step, right: step, differs_in: [] };
const differing: DiffRow = { ...alike, differs_in: ['input', 'output'] };
const times = (length: number) => Array.from({ length }, () => alike);

test('a row is named by what differs', () => {
  expect([alike, differing, { ...alike, left: null }].map(describeRow)).toEqual([
    'Alike',
    'Different arguments and result',
    'Only in B',
  ]);
});

test('only a long stretch of alike rows folds, and keeps its ends', () => {
  const rows = [...times(8), differing, differing, ...times(2)];
  expect(linesOf(rows, [])).toEqual([0, { from: 1, length: 6 }, 7, 8, 9, 10, 11]);
  expect(linesOf(rows, [1])).toEqual(rows.map((_, index) => index));
});
