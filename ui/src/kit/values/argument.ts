// One argument of a call, written so that it can be read.

import type { JsonValue } from '../../api/types';
import { clipped, count } from '../text/format';
import { withoutImages } from '../text/images';
import { hasLines, inline, isSimple } from '../text/json';

const LONGEST_FLAT = 80;
const LONGEST_OPENING = 60;

/** For a card. A text of several lines is only counted, after how it begins. */
export function foldedArgument(value: JsonValue): string {
  if (!hasLines(value)) return quoted(value);
  const lines = inline(value).trim().split('\n');
  const opening = quoted(clipped(lines[0]?.trim() ?? '', LONGEST_OPENING));
  return lines.length > 1 ? `${opening} …${count(lines.length - 1, 'more line')}` : opening;
}

export function wholeArgument(value: JsonValue): string {
  // The text of a file is unreadable on one line, with its line ends escaped.
  if (hasLines(value)) return `"""\n${inline(value).trimEnd()}\n"""`;
  const flat = quoted(value);
  const isFlat = isSimple(value) || flat.length <= LONGEST_FLAT;
  return isFlat ? flat : withoutImages(JSON.stringify(value, null, 1));
}

/** As in Python, single quotes spare a shell command the escapes of its double ones. */
function quoted(value: JsonValue): string {
  const json = withoutImages(JSON.stringify(value));
  const isBetterSingle = typeof value === 'string' && value.includes('"') && !value.includes("'");
  return isBetterSingle ? `'${json.slice(1, -1).replaceAll('\\"', '"')}'` : json;
}
