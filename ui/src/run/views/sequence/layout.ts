// Where the parts of the diagram go. The screen and the saved file share these units.

import type { Author, Run } from '../../../api/types';
import { columnsOf, wrap } from '../../../kit/drawing/wrap';
import { headingsOf } from '../../lane/headings';
import type { Moment } from '../../story/moments';
import { groupTitle, trailTitle } from '../../story/trail';
import { exchangesOf, type Exchange } from './exchanges';

export const WIDTH = 820;
export const HEAD_HEIGHT = 44;
export const LINE = 17;
export const TYPE = 13;
export const LIFELINES: Record<Author, number> = { you: 44, host: 270, model: 640, tool: 776 };

/** The width of a character of the monospaced type. */
const COLUMN = 0.605 * TYPE;
const INSET = 14;
const HEADING = 24;
const MOST_LINES = 3;

interface PlacedExchange extends Exchange {
  /** The caption and then the text, in lines that fit between the two ends. */
  lines: { caption: string; text: string }[];
  x: number;
  top: number;
  /** Where the arrow runs, or the note ends. */
  bottom: number;
  width: number;
}

export interface Band {
  heading: string;
  /** Whether a pass, a stage or a phase begins here. */
  isSection: boolean;
  exchanges: PlacedExchange[];
  height: number;
}

export function bandOf(moment: Moment, above: Moment | undefined, run: Run): Band {
  const { section, inner } = headingsOf(moment, above);
  const [heading = ''] = wrap(
    [section && groupTitle(section), trailTitle(inner)].filter(Boolean).join(' › '),
    Math.floor(WIDTH / COLUMN) - 2,
    1,
  );
  const unplaced = exchangesOf(moment, run);
  const fitsBeside =
    heading.length * COLUMN < LIFELINES.host - LIFELINES.you - INSET &&
    ![unplaced[0]?.from, unplaced[0]?.to].includes('you');
  let top = (heading && !fitsBeside ? HEADING : 0) + 5;
  const exchanges = unplaced.map((exchange) => {
    const placed = place(exchange, top);
    top = placed.bottom + 8;
    return placed;
  });
  return { heading, isSection: section !== null, exchanges, height: top + 1 };
}

function place(exchange: Exchange, top: number): PlacedExchange {
  const [from, to] = [LIFELINES[exchange.from], LIFELINES[exchange.to]];
  // A label stays between two lifelines, even where its arrow crosses one.
  const x = Math.min(from, to);
  const span = (x < LIFELINES.host ? LIFELINES.host : LIFELINES.model) - x;
  const columns = Math.floor((span - 2 * INSET) / COLUMN);
  const { caption, text } = exchange;
  const wrapped = wrap(`${caption} ${text}`, columns, MOST_LINES);

  let captionLeft = caption.length;
  const lines = wrapped.map((line) => {
    const cut = Math.max(0, captionLeft);
    captionLeft -= line.length + 1;
    return { caption: line.slice(0, cut), text: line.slice(cut) };
  });
  const bottom = top + LINE * lines.length + 5;
  return {
    ...exchange,
    lines,
    x: x + INSET,
    top,
    bottom,
    width: COLUMN * Math.max(...wrapped.map(columnsOf)),
  };
}
