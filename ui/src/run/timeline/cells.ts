import type { Author, StepPath } from '../../api/types';
import { authorOf, hasFailed, isNested, strandOf, type Moment } from '../story/moments';
import { trailTitle } from '../story/trail';

export const MOST_CELLS = 90;
const ROWS = 3;

interface Cell {
  /** The position of the first moment that it stands for. */
  first: number;
  author: Author;
  failed: boolean;
  nested: boolean;
  /** Voters and tasks take turns at the rows of a track, so that those that interleave lie apart. */
  row: number | null;
  place: string;
}

/** How many moments each cell of the scrubber stands for: one, unless a lane is very long. */
export function strideFor(longestLane: number): number {
  const stride = Math.max(1, Math.ceil(longestLane / MOST_CELLS));
  // A loop alternates between model and tool, and an even stride would show only one of them.
  return stride % 2 === 0 ? stride + 1 : stride;
}

/** A reference, from the cell of the result to the cell of the call that used it. */
interface Arc {
  from: number;
  to: number;
}

export function arcsOf(moments: Moment[], stride: number): Arc[] {
  const cell = (position: number) => Math.floor(position / stride);
  const arcs = moments.flatMap((moment, position) =>
    moment.kind === 'tool'
      ? moment.links.map((link) => ({ from: cell(link.position), to: cell(position) }))
      : [],
  );
  const distinct = new Map(arcs.map((arc) => [`${arc.from} ${arc.to}`, arc]));
  return [...distinct.values()].filter(({ from, to }) => from < to);
}

export function cellsOf(moments: Moment[], stride: number): Cell[] {
  const cells: Cell[] = [];
  const rows = new Map<StepPath, number>();
  const rowOf = (moment: Moment) => {
    const strand = strandOf(moment)?.path;
    if (strand === undefined) return null;
    if (!rows.has(strand)) rows.set(strand, rows.size % ROWS);
    return rows.get(strand) ?? null;
  };
  moments.forEach((moment, position) => {
    if (position % stride === 0)
      cells.push({
        first: position,
        author: authorOf(moment),
        failed: false,
        nested: isNested(moment),
        row: rowOf(moment),
        place: trailTitle(moment.trail),
      });
    const cell = cells.at(-1);
    if (cell && hasFailed(moment)) cell.failed = true;
  });
  return cells;
}
