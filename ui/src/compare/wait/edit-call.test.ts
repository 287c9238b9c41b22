import { expect, test } from 'vitest';
import type { JsonValue } from '../../api/types';
import { fieldsIn } from '../facts/form';
import { decisionFor, fitsForm } from './edit-call';

const fields = fieldsIn({
  properties: { path: { type: 'string' }, force: { type: 'boolean' } },
  required: ['path'],
});

test.each<[JsonValue, boolean]>([
  [{ force: false, path: 'a.txt' }, true],
  [{ path: ' a.txt' }, false],
  [{ path: 'two\nlines' }, false],
  [{ path: '' }, false],
  [{ path: 7 }, false],
  [{ path: 'a.txt', unknown: 1 }, false],
  ['a.txt', false],
])('whether the form can hold %j: %j', (given, fits) => {
  expect(fitsForm(fields, given)).toBe(fits);
});

test('an edit that changes nothing allows the call', () => {
  expect(decisionFor({ a: 1, b: 2 }, { b: 2, a: 1 })).toEqual({ decision: 'allow' });
  expect(decisionFor({ a: 1 }, { a: 2 })).toEqual({ decision: 'edit', arguments: { a: 2 } });
});
