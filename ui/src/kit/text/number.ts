// A number as people write one: $186.40, 1,200, 8,40 €, 1.200,50 or 18%.

export interface WrittenNumber {
  /** As JSON would have it, without its sign of percent. */
  plain: string;
  /** A symbol or a code, or empty. */
  currency: string;
  isPercent: boolean;
  /** Whether its point may also mark thousands, as that of 1.200 does in much of Europe. */
  mayBeThousands: boolean;
}

const CURRENCY = String.raw`(?:US|[ACR])?\p{Sc}|USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|CNY`;
const WRITTEN = new RegExp(
  String.raw`^([-+−]?) ?(${CURRENCY})? ?([-−]?)([\d.,'’ ]*\d\.?)(e[-+]?\d+)? ?(${CURRENCY}|%)?$`,
  'iu',
);

/** The whole part, and then the decimals. The first that fits counts, so 1,200 has thousands. */
const NOTATIONS = [
  /^(\d*)(?:\.(\d*))?$/,
  // India puts its higher digits in twos.
  /^([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  /^(\d*),(\d+)$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/,
  /^([1-9]\d{0,2}(?:['’ ]\d{3})+)(?:[.,](\d+))?$/,
];

/** `null` if the text is not one number. */
export function numberIn(text: string): WrittenNumber | null {
  const parts = WRITTEN.exec(text.trim().replace(/\s+/g, ' '));
  if (!parts) return null;
  const [, sign = '', before = '', innerSign = '', digits = '', exponent = '', after = ''] = parts;
  const notation = NOTATIONS.map((each) => each.exec(digits)).find(Boolean);
  if (!notation || (sign && innerSign) || (before && after)) return null;

  const [, whole = '', decimals = ''] = notation;
  const minus = /[-−]/.test(sign + innerSign) ? '-' : '';
  const plain = `${minus}${whole.replace(/\D/g, '') || 0}${decimals && `.${decimals}`}${exponent}`;
  if (!Number.isFinite(Number(plain))) return null;
  return {
    plain,
    currency: after === '%' ? '' : (before || after).toUpperCase(),
    isPercent: after === '%',
    mayBeThousands: /^[1-9]\d{0,2}\.\d{3}$/.test(digits) && !exponent,
  };
}
