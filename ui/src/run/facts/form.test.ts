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

const others = fieldsIn({
  properties: {
    public: { type: 'boolean' },
    nights: { type: ['integer', 'null'] },
    mood: { oneOf: [{ const: 'happy' }, { enum: ['sad'] }] },
    paths: { type: 'array', items: { type: 'string' } },
  },
});

test('truth values, optional values, described enums and other lists survive the form', () => {
  const facts = { public: false, nights: 3, mood: 'sad', paths: ['a, b', 'c'] };
  expect(factsOf(others, draftOf(others, facts))).toEqual(facts);
  expect(others.map(({ choices }) => choices)).toEqual([
    ['true', 'false'],
    [],
    ['happy', 'sad'],
    [],
  ]);
});

test('a field of JSON is refused unless it is valid', () => {
  expect(() => factsOf(others, { texts: { paths: '[a' }, lists: {} })).toThrow(
    expect.objectContaining({ cause: 'The form’s “paths” is not valid JSON.' }),
  );
});

test.each([
  ['tip_percent', '', 18],
  ['tip', 'The tip to add, in percent.', 18],
  ['tip_rate', 'A fraction, such as 0.25 for 25%.', 0.18],
  ['tip_rate', '', null],
  ['tip_percent', 'Such as 0.2.', null],
])('18%% for %s, described as %j, is %s', (name, description, value) => {
  const only = fieldsIn({ properties: { [name]: { type: 'number', description } } });
  const read = () => factsOf(only, { texts: { [name]: '18%' }, lists: {} });
  if (value === null) expect(read).toThrow();
  else expect(read()).toEqual({ [name]: value });
});
