// A JSON Schema in words.

import type { JsonValue } from '../../../api/types';
import { alternativesOf, fieldsOf, itemsOf } from '../../../kit/text/json';
import { valueAt } from '../draft/edits';

export interface Parameter {
  name: string;
  type: string;
  /** "required", "optional", or its default. */
  need: string;
  description: string;
  /** Those of a record, or of each record of a list. */
  inner: Parameter[];
}

const TYPES: Record<string, string> = {
  string: 'text',
  integer: 'whole number',
  boolean: 'true or false',
  object: 'record',
};

export function parametersIn(schema: JsonValue): Parameter[] {
  const required = itemsOf(valueAt(schema, ['required']));
  return (fieldsOf(valueAt(schema, ['properties'])) ?? []).map(([name, property]) => {
    const fallback = valueAt(property, ['default']);
    const ifLeftOut = fallback === null ? 'optional' : `default ${JSON.stringify(fallback)}`;
    return {
      name,
      type: typeOf(property),
      need: required.includes(name) ? 'required' : ifLeftOut,
      description: String(valueAt(property, ['description']) ?? ''),
      inner: recordIn(property),
    };
  });
}

function recordIn(schema: JsonValue): Parameter[] {
  if (fieldsOf(schema) === null) return [];
  const within = [valueAt(schema, ['items']), valueAt(schema, ['additionalProperties'])];
  return [...parametersIn(schema), ...[...within, ...alternativesOf(schema)].flatMap(recordIn)];
}

function typeOf(schema: JsonValue): string {
  const values = [...itemsOf(valueAt(schema, ['enum'])), valueAt(schema, ['const'])];
  const choices = values.filter((value) => value !== null).map((value) => JSON.stringify(value));
  if (choices.length > 0) return choices.join(' or ');
  const types = [valueAt(schema, ['type']) ?? []].flat().map((type) => named(String(type), schema));
  return [...types, ...alternativesOf(schema).map(typeOf)].join(' or ') || 'anything';
}

function named(type: string, schema: JsonValue): string {
  const values = valueAt(schema, ['additionalProperties']);
  if (type === 'array') return `list of ${typeOf(valueAt(schema, ['items']))}`;
  if (type === 'object' && fieldsOf(values)) return `${typeOf(values)} by name`;
  return TYPES[type] ?? type;
}
