import { expect, test } from 'vitest';
import type { Price, Run } from '../../api/types';
import { aRun } from '../../testing/builders';
import { cost, day, rates, totalCost } from './money';

const PAID: Price = { input: 0.075, cached_input: null, output: 10, date: '2026-01-31' };
const FREE: Price = { input: 0, cached_input: null, output: 0, date: null };

test.each<[number | null, Price | null, string]>([
  [null, null, 'unknown'],
  [null, PAID, 'unknown'],
  [0, FREE, 'free'],
  [0, PAID, '$0'],
  [0.000_000_123, PAID, '$0.00000012'],
  [0.004_26, PAID, '$0.0043'],
  [0.0996, PAID, '$0.10'],
  [1234.5, PAID, '$1,234.50'],
])('a cost of %d at %j reads as %s', (amount, price, text) => {
  expect(cost(amount, price)).toBe(text);
});

function costing(amount: number | null, price: Price | null): Run {
  const run = aRun({}, { price });
  return { ...run, totals: { ...run.totals, cost: amount } };
}

test('a total is known only if every lane’s cost is', () => {
  const [paid, free, unknown] = [costing(0.002, PAID), costing(0, FREE), costing(null, null)];
  expect(totalCost([paid, paid, free])).toBe('about $0.004');
  expect(totalCost([free, free])).toBe('free');
  expect(totalCost([free, unknown])).toBe('unknown');
  expect(totalCost([paid, unknown])).toBe('at least $0.002');
  const partly = { ...unknown, totals: { ...unknown.totals, known_cost: 0.001 } };
  expect(totalCost([paid, partly])).toBe('at least $0.003');
});

test('a price keeps its digits and its day', () => {
  expect(rates(PAID)).toBe('$0.075 in, $10.00 out');
  expect([day('2026-01-31'), day('soon')]).toEqual(['31 Jan 2026', 'soon']);
});
