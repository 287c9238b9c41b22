import { expect, test } from 'vitest';
import { decisionFor } from './edit-call';

test('an edit that changes nothing allows the call', () => {
  expect(decisionFor({ a: 1, b: 2 }, { b: 2, a: 1 })).toEqual({ decision: 'allow' });
  expect(decisionFor({ a: 1 }, { a: 2 })).toEqual({ decision: 'edit', arguments: { a: 2 } });
});
