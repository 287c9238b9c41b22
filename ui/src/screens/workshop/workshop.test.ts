import { expect, test } from 'vitest';
import type { JsonValue } from '../../api/types';
import { edited } from './draft/edits';
import { ANY_VALUE } from './forms/formats';
import { nameAt } from './tools/caret';
import { withGroup, withTool, type ToolGroup } from './tools/groups';
import { parametersIn } from './tools/parameters';

test('an edit makes the tables on its way, and a null takes away', () => {
  const made = edited({}, { edit: 'append', path: ['a', 'list'], value: 1 });
  expect(made).toEqual({ a: { list: [1] } });
  const three = { list: [1, 2, 3] };
  expect(edited(three, { edit: 'set', path: ['list', 1], value: null })).toEqual({ list: [1, 3] });
  expect(edited(three, { edit: 'set', path: ['no', 'such'], value: null })).toEqual(three);
  expect(edited(three, { edit: 'swap', path: ['list'], first: 0, second: 2 })).toEqual({
    list: [3, 2, 1],
  });
});

test.each<JsonValue>([12.5, '42', '007', 'Lisbon', true, 'true', 'null', '12345678901234567890'])(
  'the value %j is read back as it is shown',
  (value) => expect(ANY_VALUE.read(ANY_VALUE.show(value))).toBe(value),
);

test('unticking one tool of a whole group names the others', () => {
  const spec = { name: '', description: '', parameters: {} };
  const tools = ['s/a', 's/b', 's/c'].map((entry) => ({ entry, spec, isLive: false }));
  const group: ToolGroup = { name: 's', tools };
  expect(withTool(['other', 's'], group, 's/b', false)).toEqual(['other', 's/a', 's/c']);
  expect(withGroup(['s/a', 'other'], group, true)).toEqual(['other', 's']);
});

test('the function at the caret is found in text that cannot be parsed', () => {
  const python = 'import math\ndef first(:\n    def inner():\n\ndef größe(x';
  expect([1, 3, 5].map((line) => nameAt(line, python, []))).toEqual(['first', 'first', 'größe']);
});

test('a schema is put into words', () => {
  const item = { type: 'object', properties: { size: { enum: ['s', 'm'] } }, required: ['size'] };
  const properties: JsonValue = {
    items: { type: 'array', items: item },
    prices: { type: 'object', additionalProperties: { type: 'number' } },
    count: { type: ['integer', 'null'], default: 0 },
  };
  expect(parametersIn({ properties, required: ['items'] })).toMatchObject([
    { type: 'list of record', need: 'required', inner: [{ name: 'size', type: '"s" or "m"' }] },
    { type: 'number by name', need: 'optional' },
    { type: 'whole number or null', need: 'default 0' },
  ]);
});
