// Finds the numbers in a text, and says when two of them are the same.

export interface Figure {
  /** As written, such as `$2,714.00` or `18%`. */
  text: string;
  start: number;
  /** A date or a time of day is compared as text. */
  value: number | string;
  decimals: number;
  isPercent: boolean;
}

export type Likeness = 'same' | 'percent' | 'rounded';

/** Digits that go on a word or a hash, as in `sub-3`, `UA837` or `#3f2a`, are part of a name. */
const NOT_IN_A_NAME = /(?<![\w#]|[a-z_]-|\d\.)/.source;
const DATE_OR_TIME = /\d{4}-\d\d-\d\d|\d\d?:\d\d(?::\d\d)?/.source;
const SIGN_AND_CURRENCY = /(?:(?<![\w)%])[-−])?[$€£¥]?/.source;
/** In `[100,200]` and `f(100,200)`, the comma is no thousands separator. */
const GROUPED = /(?<![[,]|\w\()\d{1,3}(?:,\d{3})+(?!\d)/.source;
/** As in `8,40` and `1.234,50`. It is no decimal comma in `[1,20]`, `f(1,20)` or `5,10,15`. */
const WITH_DECIMAL_COMMA =
  /(?<!(?:[[{]|\w\()[\d\s,.-]{0,200}|,)(?:\d{1,3}(?:\.\d{3})+|\d+),(?<cents>\d\d)(?!\.?\d|,\w)/
    .source;
const WITH_POINT = `(?:${GROUPED}|\\d+)(?:\\.(?<fraction>\\d+))?(?:e[-+]?\\d+)?`;
const DIGITS = new RegExp(
  `${NOT_IN_A_NAME}(?:(?<moment>${DATE_OR_TIME})|` +
    `${SIGN_AND_CURRENCY}(?:${WITH_DECIMAL_COMMA}|${WITH_POINT})(?<percent> ?%)?)`,
  'gi',
);

const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen ' +
  'fifteen sixteen seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const WORDS = new RegExp(
  `\\b(?:(?:${TENS.join('|')})(?:[- ](?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.join('|')})\\b`,
  'gi',
);
const PERCENT_IN_WORDS = /^ per ?cent\b/i;
/** A whole number below this is near too many others for rounding to mean anything. */
const LEAST_ROUNDED = 100;

export function figuresIn(text: string): Figure[] {
  return Array.from(text.matchAll(DIGITS), ({ 0: written, index, groups = {} }) => ({
    text: written,
    start: index,
    value: groups.moment?.replace(/^0/, '') ?? valueOf(groups.cents ? withPoint(written) : written),
    decimals: (groups.fraction ?? groups.cents)?.length ?? 0,
    isPercent: Boolean(groups.percent) || saysPercent(text, index + written.length),
  }));
}

/** Those up to ninety-nine that are spelled out, as people do in a prompt. */
export function spelledIn(text: string): Figure[] {
  const worth = (word: string) =>
    SMALL.includes(word) ? SMALL.indexOf(word) : 20 + 10 * TENS.indexOf(word);
  return Array.from(text.matchAll(WORDS), ({ 0: written, index }) => ({
    text: written,
    start: index,
    value: written
      .toLowerCase()
      .split(/[- ]/)
      .reduce((sum, word) => sum + worth(word), 0),
    decimals: 0,
    isPercent: saysPercent(text, index + written.length),
  }));
}

/** How `later` could have been taken from `earlier`, if at all. */
export function likeness(later: Figure, earlier: Figure): Likeness | null {
  const [now, then] = [later.value, earlier.value];
  if (now === then) return 'same';
  if (typeof now === 'string' || typeof then === 'string') return null;
  if (later.isPercent !== earlier.isPercent) {
    const [percent, rate] = later.isPercent ? [now, then] : [then, now];
    if (Math.abs(percent / 100 - rate) < 1e-12) return 'percent';
  }
  const isTelling = later.decimals > 0 || Math.abs(now) >= LEAST_ROUNDED;
  const isNear = Math.abs(now - then) <= 0.5 / 10 ** later.decimals + 1e-12;
  return isTelling && isNear && earlier.decimals > later.decimals ? 'rounded' : null;
}

function withPoint(written: string): string {
  return written.replaceAll('.', '').replace(',', '.');
}

function valueOf(written: string): number {
  return Number(written.replace('−', '-').replace(/[$€£¥,% ]/g, ''));
}

function saysPercent(text: string, at: number): boolean {
  return PERCENT_IN_WORDS.test(text.slice(at, at + 10));
}
