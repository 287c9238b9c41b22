// The temperature of a model that is given none.

import { isLocal } from './address';

/** Of any other local model, only its chat template says whether it reasons. */
const NEVER_REASON = ['local:starter', 'local:tiny'];

/** `null` if it is not known beforehand. */
export function defaultTemperature(model: string): number | null {
  return NEVER_REASON.includes(model) ? 0 : null;
}

export function describeDefaultTemperature(model: string): string {
  if (!isLocal(model)) return 'the server’s default';
  return String(defaultTemperature(model) ?? '0, or 0.6 if it reasons');
}
