// Reads what was typed into a form. Whether a value is in range is for the engine to say.

import type { Problem } from '../api/types';

const LARGEST_WHOLE_NUMBER = 2 ** 32 - 1;

export function decimal(name: string, text: string): number {
  const value = text.trim() ? Number(text) : NaN;
  if (!Number.isFinite(value)) refuse(`The ${name} is not a number.`, 'Type one such as 1 or 0.5.');
  return value;
}

export function whole(name: string, text: string): number {
  if (!/^\d+$/.test(text.trim())) refuse(`The ${name} is not a whole number.`, 'Use digits only.');
  if (Number(text) > LARGEST_WHOLE_NUMBER)
    refuse(`The ${name} is too large.`, 'Choose a smaller one.');
  return Number(text);
}

/** An empty field is `null`, which is not the same as 0. */
export function optional(read: typeof decimal, name: string, text: string): number | null {
  return text.trim() ? read(name, text) : null;
}

export function refuse(cause: string, remedy: string): never {
  throw { cause, remedy } satisfies Problem;
}
