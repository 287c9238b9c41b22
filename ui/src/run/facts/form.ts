// Makes a form from the JSON Schema of a function's arguments, and reads what is typed into it.

import { refuse } from '../../api/problem';
import type { JsonValue } from '../../api/types';
import {
  alternativesOf,
  inline,
  itemsOf,
  parseJson,
  partsOf,
  type Field,
} from '../../kit/text/json';
import { decimal, integer, type Unit } from '../../kit/text/typed';

export interface FormField {
  name: string;
  label: string;
  description: string;
  /** What has no control of its own is typed as JSON. Unlike text, lines are kept exactly as typed. */
  kind: 'number' | 'integer' | 'boolean' | 'text' | 'lines' | 'records' | 'json';
  /** Of a number. Without one, a percent sign has no certain meaning. */
  unit?: Unit;
  required: boolean;
  /** What the function takes if the field is left empty. */
  fallback: string;
  /** The values of an enum. */
  choices: string[];
  /** The fields of each record of a list. */
  fields: FormField[];
}

/** A form as it is typed. A field that is missing is empty. */
export interface Draft {
  texts: Record<string, string>;
  lists: Record<string, Draft[]>;
}

export function fieldsIn(schema: JsonValue | undefined): FormField[] {
  const object = partsOf(schema);
  return [...partsOf(object.get('properties'))].map(([name, property]) => {
    const parts = partsOf(property);
    const fields = fieldsIn(parts.get('items'));
    const values = valuesIn(property);
    const description = inline(parts.get('description') ?? '');
    const kind = kindOf(parts.get('type'), values, fields);
    return {
      name,
      label: name.replaceAll('_', ' '),
      description,
      kind,
      unit: unitOf(name, description),
      required: itemsOf(object.get('required')).includes(name),
      fallback: inline(parts.get('default') ?? ''),
      choices: (kind === 'boolean' ? [true, false] : values).map(inline),
      fields,
    };
  });
}

/** An enum whose values have descriptions is written as alternatives, one for each value. */
function valuesIn(schema: JsonValue): JsonValue[] {
  const parts = partsOf(schema);
  const values = [...itemsOf(parts.get('enum')), parts.get('const') ?? null];
  return [...values, ...alternativesOf(schema).flatMap(valuesIn)].filter((value) => value !== null);
}

function kindOf(
  types: JsonValue | undefined,
  values: JsonValue[],
  fields: FormField[],
): FormField['kind'] {
  // An optional value has `null` as a second type, which an empty field stands for.
  const [type, another] = (Array.isArray(types) ? types : [types]).filter(
    (each) => each !== 'null',
  );
  if (another) return 'json';
  if (type === 'number' || type === 'integer' || type === 'boolean') return type;
  if (type === 'string' || typeof values[0] === 'string') return 'text';
  return fields.length > 0 ? 'records' : 'json';
}

/** Only from words that leave no doubt. A “rate” may be either. */
function unitOf(name: string, description: string): Unit | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split('_');
  const isPercent =
    [words[0], words.at(-1)].some((word) => /^(percent|percentage|pct)$/.test(word ?? '')) ||
    /\b(in percent|as a percent(age)?)\b|^(an? |the )?percentage\b/i.test(description);
  const isFraction = words.at(-1) === 'fraction' || /(^|\bas )a fraction\b/i.test(description);
  const hintsAtFraction = /fraction|\b0\.\d|\b0 (to|and) 1\b/i.test(description);
  if (isPercent) return hintsAtFraction ? undefined : 'percent';
  return isFraction ? 'fraction' : undefined;
}

export function draftOf(fields: FormField[], facts: JsonValue): Draft {
  const draft: Draft = { texts: {}, lists: {} };
  const values = partsOf(facts);
  for (const { name, kind, fields: inner } of fields) {
    const value = values.get(name) ?? null;
    if (kind === 'records') draft.lists[name] = itemsOf(value).map((item) => draftOf(inner, item));
    else if (value !== null) draft.texts[name] = (kind === 'json' ? JSON.stringify : inline)(value);
  }
  return draft;
}

export function isBlank({ texts, lists }: Draft): boolean {
  return (
    Object.values(texts).every((text) => !text.trim()) && Object.values(lists).flat().every(isBlank)
  );
}

/** Throws a Problem for what cannot be read. Empty fields are left to the function's defaults. */
export function factsOf(fields: FormField[], draft: Draft): JsonValue {
  return Object.fromEntries(fields.flatMap((field) => read(field, draft)));
}

function read(field: FormField, draft: Draft): Field[] {
  const { name, label, kind, required, fields } = field;
  if (kind === 'records') {
    const records = (draft.lists[name] ?? []).filter((record) => !isBlank(record));
    if (records.length === 0 && !required) return [];
    return [[name, records.map((record) => factsOf(fields, record))]];
  }
  const text = kind === 'lines' ? draft.texts[name] : draft.texts[name]?.trim();
  if (!text && required) refuse(`The form’s “${label}” is empty.`, 'Fill it in.');
  if (!text) return [];
  if (kind === 'text' || kind === 'lines') return [[name, text]];
  if (kind === 'boolean') return [[name, text === 'true']];
  if (kind === 'json') return [[name, jsonOf(`form’s “${label}”`, text)]];
  return [[name, numberFor(field, text)]];
}

/** Throws a Problem for what cannot be read. */
export function numberFor({ label, kind, unit }: FormField, text: string): number {
  return (kind === 'integer' ? integer : decimal)(`form’s “${label}”`, text, unit);
}

export function jsonOf(name: string, text: string): JsonValue {
  const value = parseJson(text);
  if (value === undefined)
    refuse(`The ${name} is not valid JSON.`, 'Check its quotes, commas and brackets.');
  return value;
}
