// The steps of a path as chips in a row, folded and clipped to the room that there is.

import type { Author, RouteStop } from '../../../api/types';
import { stopWords } from '../words';
import type { Branch } from './branches';
import { rect, SMALL, text, widthOf, type Shape, type Type } from './drawing';

export const CHIP_HEIGHT = 26;
export const GAP = 12;
/** The room in which branches part. */
export const BEND = 26;
/** A tree that does not fit with the first of these tries the next, which clips more names. */
const WIDEST_CHIPS = [260, 160, 130, 110];
const NARROWEST_CHIPS = 90;

const AUTHORS = { model: 'model', tool: 'tool', code: 'host', ask: 'you' } as const;

interface Chip {
  words: string;
  /** `null` if it stands for several stops. */
  author: Author | null;
  width: number;
  failed: boolean;
  stops: number;
}

function typeOf(author: Author | null): Type {
  return { size: SMALL, bold: author !== null, mono: author === 'tool', ink: author ?? 'muted' };
}

function chipOf(words: string, author: Author | null, widest = Infinity): Chip {
  const width = Math.min(widest, widthOf(words, typeOf(author)) + 18);
  return { words, author, width, failed: false, stops: 1 };
}

export const PROMPT = chipOf('prompt', 'you');

const lengthOf = (chips: Chip[]) => chips.reduce((sum, { width }) => sum + width + GAP, 0);

/** As many stops as fit, and one chip for the rest. The first stays: it tells branches apart. */
export function chipsOf(stops: RouteStop[], room: number, widest: number): Chip[] {
  const all = stops.map((stop) => {
    const words = stopWords(stop) + (stop.failed ? ' failed' : '');
    return { ...chipOf(words, AUTHORS[stop.kind], widest), failed: stop.failed };
  });
  let chips = all;
  for (let kept = all.length - 2; kept >= 1 && lengthOf(chips) > room; kept--) {
    const folded = all.length - kept;
    chips = [...all.slice(0, kept), { ...chipOf(`${folded} more`, null), stops: folded }];
  }
  return chips;
}

/** The least room that a branch needs, with all that follow it. */
export function roomFor(branch: Branch, widest: number): number {
  return lengthOf(chipsOf(branch.stops, 0, widest)) + roomAfter(branch, widest);
}

export function roomAfter({ children }: Branch, widest: number): number {
  return Math.max(0, ...children.map((child) => BEND + roomFor(child, widest)));
}

export function widestChip(tree: Branch, room: number): number {
  return WIDEST_CHIPS.find((widest) => roomFor(tree, widest) <= room) ?? NARROWEST_CHIPS;
}

export function chipShapes({ words, author, width, failed }: Chip, x: number, y: number): Shape[] {
  const box = { x, y: y - CHIP_HEIGHT / 2, width, height: CHIP_HEIGHT };
  const fill = author && !failed ? (`${author}-tint` as const) : 'surface';
  return [
    rect(box, { fill, stroke: author ?? 'line-strong', dashed: failed || !author }, 6),
    text(words, x + width / 2, y, { ...typeOf(author), anchor: 'middle' }, width - 10),
  ];
}
