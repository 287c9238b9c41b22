// Makes a form from the JSON Schema of a program's arguments, and reads what is typed into it.

import type { JsonValue } from '../../api/types';
import { fieldsOf, inline, type Field } from '../../text/json';
import { decimal, refuse, whole } from '../../text/typed';

export interface FormField {
  name: string;
  label: string;
  description: string;
  kind: 'number' | 'integer' | 'text' | 'records';
  required: boolean;
  /** What the program takes if the field is left empty. */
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

const partsOf = (value: JsonValue | undefined) => new Map(fieldsOf(value));
const itemsOf = (value: JsonValue | undefined) => (Array.isArray(value) ? value : []);

export function fieldsIn(schema: JsonValue | undefined): FormField[] {
  const object = partsOf(schema);
  return [...partsOf(object.get('properties'))].map(([name, property]) => {
    const parts = partsOf(property);
    const type = parts.get('type');
    return {
      name,
      label: name.replaceAll('_', ' '),
      description: inline(parts.get('description') ?? ''),
      kind: type === 'number' || type === 'integer' ? type : type === 'array' ? 'records' : 'text',
      required: itemsOf(object.get('required')).includes(name),
      fallback: inline(parts.get('default') ?? ''),
      choices: itemsOf(parts.get('enum')).map(inline),
      fields: fieldsIn(parts.get('items')),
    };
  });
}

export function draftOf(fields: FormField[], facts: JsonValue): Draft {
  const draft: Draft = { texts: {}, lists: {} };
  const values = partsOf(facts);
  for (const { name, kind, fields: inner } of fields) {
    const value = values.get(name) ?? '';
    if (kind === 'records') draft.lists[name] = itemsOf(value).map((item) => draftOf(inner, item));
    else draft.texts[name] = inline(value);
  }
  return draft;
}

export function isBlank({ texts, lists }: Draft): boolean {
  return (
    Object.values(texts).every((text) => !text.trim()) && Object.values(lists).flat().every(isBlank)
  );
}

/** Throws a Problem for what cannot be read. Empty fields are left to the program's defaults. */
export function factsOf(fields: FormField[], draft: Draft): JsonValue {
  return Object.fromEntries(fields.flatMap((field) => read(field, draft)));
}

function read({ name, label, kind, required, fields }: FormField, draft: Draft): Field[] {
  if (kind === 'records') {
    const records = (draft.lists[name] ?? []).filter((record) => !isBlank(record));
    if (records.length === 0 && !required) return [];
    return [[name, records.map((record) => factsOf(fields, record))]];
  }
  const text = draft.texts[name]?.trim();
  if (!text && required)
    refuse(`The form’s “${label}” is empty.`, 'Fill it in, or clear the form.');
  if (!text) return [];
  if (kind === 'text') return [[name, text]];
  return [[name, (kind === 'integer' ? whole : decimal)(`form’s “${label}”`, text)]];
}
