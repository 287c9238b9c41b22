// Starting points for JSON that has to follow a schema.

import type { JsonValue } from '../../../api/types';
import { alternativesOf, itemsOf, partsOf } from '../../../kit/text/json';

/** One shape that the items of a list can have, such as a task for one tool. */
export interface Addition {
  list: string;
  title: string;
  blank: JsonValue;
}

/** A value of the right shape, with every required field and nothing filled in. */
export function blankOf(schema: JsonValue | undefined): JsonValue {
  const parts = partsOf(schema);
  const fixed = parts.get('const') ?? parts.get('default') ?? itemsOf(parts.get('enum'))[0];
  if (fixed !== undefined) return fixed;
  const [alternative] = alternativesOf(schema);
  if (alternative) return blankOf(alternative);

  const type = itemsOf(parts.get('type'))[0] ?? parts.get('type');
  if (type === 'string') return '';
  if (type === 'number' || type === 'integer') return 0;
  if (type === 'boolean') return false;
  if (type === 'array') return [];
  const required = itemsOf(parts.get('required'));
  const fields = [...partsOf(parts.get('properties'))].filter(([name]) => required.includes(name));
  return Object.fromEntries(fields.map(([name, field]) => [name, blankOf(field)]));
}

/** For each list of an object whose items have several shapes, a blank item of each shape. */
export function additionsIn(schema: JsonValue | undefined): Addition[] {
  return [...partsOf(partsOf(schema).get('properties'))].flatMap(([list, property]) => {
    const shapes = alternativesOf(partsOf(property).get('items'));
    return shapes.map((shape) => ({ list, title: titleOf(shape, shapes), blank: blankOf(shape) }));
  });
}

/** A shape is known by a text that it fixes, or else by a field that not all shapes have. */
function titleOf(shape: JsonValue, shapes: JsonValue[]): string {
  const propertiesOf = (each: JsonValue) => partsOf(partsOf(each).get('properties'));
  const own = [...propertiesOf(shape)];
  const fixed = own.map(([, field]) => partsOf(field).get('const'));
  const rare = own.find(([name]) => !shapes.every((other) => propertiesOf(other).has(name)));
  return fixed.find((value) => typeof value === 'string') ?? rare?.[0] ?? 'item';
}
