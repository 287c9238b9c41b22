// The temperature of a model that is given none.

import { isLocal } from './address';

/**
 * These do not reason, though SmolLM3 does if its system prompt says /think. Of any other local
 * model, only its chat template tells.
 */
const USUALLY_AT_ZERO = ['local:smollm3', 'local:starter', 'local:tiny'];

/** `null` if it is not known beforehand. */
export function defaultTemperature(model: string): number | null {
  return USUALLY_AT_ZERO.includes(model) ? 0 : null;
}

export function describeDefaultTemperature(model: string): string {
  if (!isLocal(model)) return 'the server’s default';
  if (model === 'local:smollm3') return '0, or 0.6 if its system prompt says /think';
  return String(defaultTemperature(model) ?? '0, or 0.6 if it reasons');
}
