import { expect, test } from 'vitest';
import { ANSWER } from './formats';

test.each([
  ['€8.40', 8.4],
  ['8,40', 8.4],
  ['$1,200', 1200],
  ['007', '007'],
  ['€1.200', '€1.200'],
  ['"42"', '42'],
  ['Lisbon', 'Lisbon'],
  ['[3, 4]', [3, 4]],
  ['12345678901234567890', '12345678901234567890'],
])('the answer %s is stored as %j', (text, value) => {
  expect(ANSWER.read(text)).toEqual(value);
});
