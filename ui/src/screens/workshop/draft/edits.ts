// The edits that the engine makes to scenario.toml, made to its parsed form too.
// So a form shows a change at once, and need not wait for the engine.

import type { JsonValue, TomlEdit, TomlStep } from '../../../api/types';
import { fieldsOf, itemsOf, partsOf } from '../../../kit/text/json';

export function valueAt(value: JsonValue, [step, ...rest]: TomlStep[]): JsonValue {
  if (step === undefined) return value;
  const inner = typeof step === 'number' ? itemsOf(value)[step] : partsOf(value).get(step);
  return valueAt(inner ?? null, rest);
}

export function edited(document: JsonValue, edit: TomlEdit): JsonValue {
  if (edit.edit === 'set') return withValue(document, edit.path, edit.value);
  if (edit.edit === 'rename') return renamed(document, edit.path, edit.to);
  const items = itemsOf(valueAt(document, edit.path));
  if (edit.edit === 'append') return withValue(document, edit.path, [...items, edit.value]);
  const [first = null, second = null] = [items[edit.first], items[edit.second]];
  return withValue(document, edit.path, items.with(edit.first, second).with(edit.second, first));
}

function renamed(document: JsonValue, path: TomlStep[], to: string): JsonValue {
  const table = path.slice(0, -1);
  const fields = fieldsOf(valueAt(document, table)) ?? [];
  const entries = fields.map(([key, value]) => [key === path.at(-1) ? to : key, value]);
  return withValue(document, table, Object.fromEntries(entries));
}

function withValue(outer: JsonValue, [step, ...rest]: TomlStep[], value: JsonValue): JsonValue {
  if (step === undefined) return value;
  if (outer === null && value === null) return null;
  const inner = withValue(valueAt(outer, [step]), rest, value);
  if (typeof step === 'number')
    return itemsOf(outer).toSpliced(step, 1, ...(inner === null ? [] : [inner]));
  const table = partsOf(outer);
  if (inner === null) table.delete(step);
  else table.set(step, inner);
  return Object.fromEntries(table);
}
