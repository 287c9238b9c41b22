import { expect, test } from 'vitest';
import { decimal, integer, whole } from './typed';

const refusal = (words: string) =>
  expect.objectContaining({ cause: expect.stringContaining(words) });

test.each([
  ['$186.40', 186.4],
  ['1,200', 1200],
  ['€8.40', 8.4],
  ['8,40', 8.4],
  ['8,40\u00a0€', 8.4],
  ['1.200,50 EUR', 1200.5],
  ['US$ 1,200.50', 1200.5],
  ['1.200.000', 1_200_000],
  ['1 200,5', 1200.5],
  ['CHF 1’200.50', 1200.5],
  ['₹1,20,000', 120_000],
  ['0,125', 0.125],
  ['1.125', 1.125],
  ['$1.125', 1.125],
  ['−$5', -5],
  ['$-5', -5],
  ['.5', 0.5],
  ['1e-7', 1e-7],
])('%s is %d', (text, value) => expect(decimal('amount', text)).toBe(value));

test.each(['', '$', '1,2,3', '1.2.3', '12,34.5', '1 2', '$5€', '--5', '0x10', '1e999', '5k'])(
  '%j is no number',
  (text) => expect(() => decimal('amount', text)).toThrow(refusal('is not a number')),
);

test('what can be read in two ways is refused, with both', () => {
  expect(() => decimal('amount', '€1.200')).toThrow(refusal('1200 or 1.2'));
  expect(() => integer('count', '1.000')).toThrow(refusal('1000 or 1'));
  expect(() => decimal('rate', '18%')).toThrow(refusal('18 or 0.18'));
});

test('a sign must fit what the field counts in', () => {
  expect([decimal('tip', '18%', 'percent'), decimal('tip', '1,1 %', 'fraction')]).toEqual([
    18, 0.011,
  ]);
  expect(() => decimal('tip', '$18', 'percent')).toThrow(refusal('not an amount of money'));
  expect(() => decimal('price', '€2', 'dollars')).toThrow(refusal('not in US dollars'));
  expect(() => whole('token budget', '$5')).toThrow(refusal('not a whole number'));
});

test('a whole number may have its thousands marked, and an argument may be negative', () => {
  expect([whole('token budget', '20,000'), integer('offset', '-3')]).toEqual([20_000, -3]);
});
