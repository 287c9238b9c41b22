// How a value of scenario.toml is shown in a field, and what typed text stands for.
// Text that does not fit is written as it is, so that it is kept and the check can say why.

import type { JsonValue } from '../../../api/types';
import { inline, parseJson } from '../../../kit/text/json';
import { numberIn } from '../../../kit/text/number';
import { numberFor, type FormField } from '../../../run/facts/form';

export interface Format {
  show: (value: JsonValue) => string;
  read: (text: string) => JsonValue;
}

export const TEXT: Format = {
  show: (value) => (typeof value === 'string' ? value : JSON.stringify(value)),
  read: (text) => text,
};

/** A number, true, false or JSON, and otherwise text. Quotes make "42" a text. */
export const ANY_VALUE: Format = {
  show: (value) =>
    typeof value === 'string' && ANY_VALUE.read(value) === value ? value : JSON.stringify(value),
  read(text) {
    const value = parseJson(text) ?? text;
    // Too many digits for a number, as in an account's.
    return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? text : value;
  },
};

/** A case's right answer. A number may be written as in a reply, such as €8.40 or 8,40. */
export const ANSWER: Format = {
  show: ANY_VALUE.show,
  read(text) {
    const written = numberIn(text);
    // 007 is a name, and 18% and €1.200 can each be two numbers.
    const isInDoubt =
      /^\s*0\d/.test(text) || written?.isPercent || (written?.mayBeThousands && written.currency);
    const value = written && !isInDoubt ? ANY_VALUE.read(written.plain) : null;
    return typeof value === 'number' ? value : ANY_VALUE.read(text);
  },
};

/** A fact of a case. One that is a number may be written as in a prompt, such as $1,200. */
export function factFormat(fact: FormField | undefined): Format {
  if (fact?.kind === 'text') return TEXT;
  if (fact?.kind !== 'number' && fact?.kind !== 'integer') return ANY_VALUE;
  return {
    show: ANY_VALUE.show,
    read(text) {
      try {
        return numberFor(fact, text);
      } catch {
        return ANY_VALUE.read(text);
      }
    },
  };
}

/** Values with commas between them. */
export function listOf(format: Format): Format {
  return {
    show: (value) => (Array.isArray(value) ? value.map(format.show).join(', ') : inline(value)),
    read: (text) =>
      text
        .split(',')
        .map((item) => item.trim())
        .filter(Boolean)
        .map(format.read),
  };
}
