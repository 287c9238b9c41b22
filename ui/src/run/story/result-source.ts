// Where a tool's result says that its data came from.

import type { JsonValue, Step } from '../../api/types';
import { fieldsOf } from '../../kit/text/json';
import { isImportedStep } from './imported';

interface Sourced {
  /** `null` for a result that is worked out, and not looked up. */
  source: { live: true; service: string } | { live: false } | null;
  /** The result without its `source` field. */
  value: JsonValue;
}

export function sourced(result: JsonValue): Sourced {
  const { source, ...value } = Object.fromEntries(fieldsOf(result) ?? []);
  if (source === 'sample data') return { source: { live: false }, value };
  if (typeof source !== 'string' || !source.startsWith('live:')) {
    return { source: null, value: result };
  }
  return { source: { live: true, service: source.slice('live:'.length).trim() }, value };
}

/** Whatever a trace's result says of itself, it is not live, and not data of ours. */
export function sourcedIn(step: Step, result = step.result): Sourced {
  return isImportedStep(step) ? { source: null, value: result } : sourced(result);
}
