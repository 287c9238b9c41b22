import type { JsonValue } from '../../api/types';
import { fieldsOf } from './json';

/** Whether two values are equal as JSON, in whatever order their fields stand. */
export function isSame(one: unknown, other: unknown): boolean {
  const inOrder = (_: string, value: JsonValue) => {
    const fields = fieldsOf(value)?.toSorted(([a], [b]) => (a < b ? -1 : 1));
    return fields ? Object.fromEntries(fields) : value;
  };
  return JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);
}
