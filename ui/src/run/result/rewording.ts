import { diffArrays } from 'diff';

const COMMA = ', ';

/** A stretch of a text: what it said before, if that differs, and what it says now. */
export interface Piece {
  removed: string;
  text: string;
}

/** Compares two short texts between their commas, so that only the parts that differ are marked. */
export function rewording(before: string, now: string): Piece[] {
  const pieces: Piece[] = [];
  for (const { value, added, removed } of diffArrays(partsOf(before), partsOf(now))) {
    const [words, last] = [value.join(COMMA), pieces.at(-1)];
    if (removed) pieces.push({ removed: words, text: '' });
    else if (added && last?.removed) last.text = words;
    else pieces.push({ removed: '', text: words });
  }
  return pieces;
}

function partsOf(text: string): string[] {
  return text.split(COMMA).filter(Boolean);
}
