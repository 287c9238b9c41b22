import type { JsonValue } from '../../api/types';
import { withoutImages } from './images';

export type Field = [name: string, value: JsonValue];

export interface Table {
  columns: string[];
  rows: (JsonValue | undefined)[][];
}

/** `undefined` if the text is not JSON. */
export function parseJson(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text) as JsonValue;
  } catch {
    return undefined;
  }
}

/** The object in a model's reply. Like the host, this looks past a code fence or a few words. */
export function objectIn(text: string): JsonValue | undefined {
  return parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
}

/** An object's fields, or `null` for any other value. */
export function fieldsOf(value: JsonValue | undefined): Field[] | null {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return null;
  return Object.entries(value).map(([name, field]) => [name, field ?? null]);
}

/** An object's fields by name. Any other value has none. */
export function partsOf(value: JsonValue | undefined): Map<string, JsonValue> {
  return new Map(fieldsOf(value));
}

/** A list's items. Any other value has none. */
export function itemsOf(value: JsonValue | undefined): JsonValue[] {
  return Array.isArray(value) ? value : [];
}

/** The shapes that a JSON Schema lets a value choose from. */
export function alternativesOf(schema: JsonValue | undefined): JsonValue[] {
  const parts = partsOf(schema);
  return itemsOf(parts.get('anyOf') ?? parts.get('oneOf'));
}

/** A list of objects as a table, or `null` for any other value. */
export function tableOf(value: JsonValue): Table | null {
  if (!Array.isArray(value) || value.length === 0) return null;
  const objects = value.map(fieldsOf);
  if (!objects.every((fields) => fields !== null)) return null;
  const records = objects.map((fields) => new Map(fields));
  const columns = [...new Set(records.flatMap((record) => [...record.keys()]))];
  return { columns, rows: records.map((record) => columns.map((name) => record.get(name))) };
}

/** A value on one line, without the quotes and brackets that only a parser needs. */
export function inline(value: JsonValue): string {
  if (typeof value === 'string') return withoutImages(value);
  if (Array.isArray(value)) return value.length === 0 ? 'none' : value.map(inline).join(', ');
  return withoutImages(JSON.stringify(value));
}

/** Whether a value is a single number, text or truth value. */
export function isSimple(value: JsonValue): boolean {
  return typeof value !== 'object';
}

export function hasLines(value: JsonValue): boolean {
  return typeof value === 'string' && value.trimEnd().includes('\n');
}

/** Whether a value is small enough to stand beside a label. */
export function isShort(value: JsonValue): boolean {
  return isSimple(value) && !hasLines(value) && String(value).length <= 14;
}

/** A tool call on one line, without the names of its arguments. */
export function callLine(name: string, given: JsonValue): string {
  const values = fieldsOf(given)?.map(([, value]) => value) ?? [given];
  return withoutImages(`${name}(${values.map((value) => JSON.stringify(value)).join(', ')})`);
}

/** Like `inline`, all the way down: `flights: id: 7, price: 940; id: 8, …`. */
export function inWords(value: JsonValue): string {
  if (value === null) return '';
  if (Array.isArray(value)) return value.map(inWords).filter(Boolean).join('; ');
  const fields = fieldsOf(value)?.map(([name, field]) => `${name}: ${inWords(field)}`);
  return fields?.join(', ') ?? inline(value);
}

/** Every text in a value, all the way down. */
export function textsIn(value: JsonValue): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

/** An object's fields, for destructuring. Any other value has none. */
export function byName(value: JsonValue | undefined): Partial<Record<string, JsonValue>> {
  return Object.fromEntries(fieldsOf(value) ?? []);
}
