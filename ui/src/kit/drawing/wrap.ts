/** XML has no way to write most control characters, or half of a surrogate pair. */
const NOT_IN_XML = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]/u;

function oneLine(text: string): string {
  return text.replace(NOT_IN_XML, ' ').replace(/\s+/g, ' ').trim();
}

/** SVG does not wrap text. This does it for monospaced type, and ends in … if there is more. */
export function wrap(text: string, columns: number, mostLines: number): string[] {
  const lines: string[] = [];
  let rest = oneLine(text.slice(0, 8 * columns * mostLines));
  while (rest) {
    const fits = fitting(rest, columns);
    if (fits === rest) return [...lines, rest];
    if (lines.length === mostLines - 1) return [...lines, `${fitting(rest, columns - 1)}…`];
    const lastSpace = rest.lastIndexOf(' ', fits.length);
    const line = lastSpace > 0 ? rest.slice(0, lastSpace) : fits;
    lines.push(line);
    rest = rest.slice(line.length).trimStart();
  }
  return lines;
}

export function columnsOf(text: string): number {
  return [...text].reduce((sum, character) => sum + (WIDE.test(character) ? 2 : 1), 0);
}

function fitting(text: string, columns: number): string {
  let [fits, used] = ['', 0];
  for (const character of text) {
    used += columnsOf(character);
    if (used > columns) break;
    fits += character;
  }
  return fits;
}
