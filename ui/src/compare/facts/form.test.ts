import { expect, test } from 'vitest';
import { draftOf, factsOf, fieldsIn, isBlank } from './form';

const amount = { type: 'number' };
const fields = fieldsIn({
  properties: {
    amount,
    people: { type: 'integer', default: 1 },
    city: { type: 'string', enum: ['Tokyo', '007'] },
    more_bills: { type: 'array', items: { properties: { amount }, required: ['amount'] } },
  },
  required: ['amount'],
});

test('facts survive the form, with zero kept and empty fields left to their defaults', () => {
  const facts = { amount: 0, city: '007', more_bills: [{ amount: 2.5 }] };
  expect(factsOf(fields, draftOf(fields, facts))).toEqual(facts);
});

test('a record that was added but not filled in counts for nothing', () => {
  expect(isBlank(draftOf(fields, { more_bills: [{}] }))).toBe(true);
  expect(factsOf(fields, draftOf(fields, { amount: 1, more_bills: [{}] }))).toEqual({ amount: 1 });
});

test.each<[Record<string, string>, string]>([
  [{ people: '2' }, 'The form’s “amount” is empty.'],
  [{ amount: 'ten' }, 'The form’s “amount” is not a number.'],
  [{ amount: '1', people: '2.5' }, 'The form’s “people” is not a whole number.'],
])('%j is refused', (texts, cause) => {
  expect(() => factsOf(fields, { texts, lists: {} })).toThrow(expect.objectContaining({ cause }));
});
