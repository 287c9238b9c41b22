// Reads what was typed into a form. Whether a value is in range is for the engine to say.

import { refuse } from '../../api/problem';
import { numberIn, type WrittenNumber } from './number';

const LARGEST_WHOLE_NUMBER = 2 ** 32 - 1;
/** Those whose amounts are always written with a decimal point. */
const POINT_CURRENCIES = ['', '$', 'US$', 'USD', '£', 'GBP'];

/** What a field counts in, where that is certain. */
export type Unit = 'percent' | 'fraction' | 'dollars';

export function decimal(name: string, text: string, unit?: Unit): number {
  const written = numberIn(text);
  if (!written) refuse(`The ${name} is not a number.`, 'Type one such as 1 or 0.5.');
  if (written.mayBeThousands && !POINT_CURRENCIES.includes(written.currency))
    refuseTwoWays(name, written);
  return inUnit(name, written, unit);
}

/** A whole number that may be negative. */
export function integer(name: string, text: string, unit?: Unit): number {
  const written = numberIn(text);
  if (written?.mayBeThousands) refuseTwoWays(name, written);
  const value = written ? inUnit(name, written, unit) : NaN;
  if (!Number.isInteger(value)) refuse(`The ${name} is not a whole number.`, 'Use digits only.');
  if (!Number.isSafeInteger(value)) refuse(`The ${name} is too large.`, 'Choose a smaller one.');
  return value;
}

/** A count, a limit or a seed. */
export function whole(name: string, text: string): number {
  const { currency, isPercent } = numberIn(text) ?? {};
  // A budget of $5 is not one of 5 tokens.
  const value = currency || isPercent ? -1 : integer(name, text);
  if (value < 0) refuse(`The ${name} is not a whole number.`, 'Use digits only.');
  if (value > LARGEST_WHOLE_NUMBER) refuse(`The ${name} is too large.`, 'Choose a smaller one.');
  return value;
}

/** An empty field is `null`, which is not the same as 0. */
export function optional(read: typeof whole, name: string, text: string): number | null {
  return text.trim() ? read(name, text) : null;
}

function inUnit(name: string, { plain, currency, isPercent }: WrittenNumber, unit?: Unit): number {
  const value = Number(plain);
  if (currency && (unit === 'percent' || unit === 'fraction'))
    refuse(`The ${name} is a share, and not an amount of money.`, 'Type one such as 18%.');
  if (unit === 'dollars' && (isPercent || !['', '$', 'US$', 'USD'].includes(currency)))
    refuse(`The ${name} is not in US dollars.`, 'Type an amount such as $1.50.');
  if (!isPercent || unit === 'percent') return value;

  // Rounding takes off what binary division adds, as in 1.1 / 100.
  const fraction = Number((value / 100).toPrecision(15));
  if (unit === 'fraction') return fraction;
  return refuse(
    `In the ${name}, ${value}% could mean ${value} or ${fraction}.`,
    'Type the one that you mean, without the percent sign.',
  );
}

function refuseTwoWays(name: string, { plain }: WrittenNumber): never {
  return refuse(
    `In the ${name}, ${plain} could mean ${plain.replace('.', '')} or ${Number(plain)}.`,
    'Type the one that you mean, with no currency and no mark for thousands.',
  );
}
