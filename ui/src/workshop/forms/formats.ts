// How a value of scenario.toml is shown in a field, and what typed text stands for.
// Text that does not fit is written as it is, so that it is kept and the check can say why.

import type { JsonValue } from '../../api/types';
import { inline, parseJson } from '../../text/json';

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
