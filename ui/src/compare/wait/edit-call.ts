// Editing the arguments of a call that waits for approval.

import type { Decision, JsonValue } from '../../api/types';
import { fieldsOf } from '../../text/json';
import { draftOf, factsOf, type FormField } from '../facts/form';

/** A form will do only if it gives the arguments back as they are. It trims, and has no line breaks. */
export function fitsForm(fields: FormField[], given: JsonValue): boolean {
  if (fields.length === 0 || fields.some(({ kind }) => kind === 'json')) return false;
  if (/\\[nr]/.test(JSON.stringify(given))) return false;
  try {
    return isSame(factsOf(fields, draftOf(fields, given)), given);
  } catch {
    return false;
  }
}

/** An edit costs the run its verdict, so arguments that were left alone are simply allowed. */
export function decisionFor(given: JsonValue, edited: JsonValue): Decision {
  return isSame(given, edited) ? { decision: 'allow' } : { decision: 'edit', arguments: edited };
}

function isSame(one: JsonValue, other: JsonValue): boolean {
  const inOrder = (_: string, value: JsonValue) => {
    const fields = fieldsOf(value)?.toSorted(([a], [b]) => (a < b ? -1 : 1));
    return fields ? Object.fromEntries(fields) : value;
  };
  return JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);
}
