import type { Author } from '../../api/types';
import { authorOf, hasFailed, type Moment } from '../../story/moments';

export const MOST_CELLS = 90;

export interface Cell {
  /** The position of the first moment that it stands for. */
  first: number;
  author: Author;
  failed: boolean;
}

/** How many moments each cell of the scrubber stands for: one, unless a lane is very long. */
export function strideFor(longestLane: number): number {
  const stride = Math.max(1, Math.ceil(longestLane / MOST_CELLS));
  // A loop alternates between model and tool, and an even stride would show only one of them.
  return stride % 2 === 0 ? stride + 1 : stride;
}

export function cellsOf(moments: Moment[], stride: number): Cell[] {
  const cells: Cell[] = [];
  moments.forEach((moment, position) => {
    if (position % stride === 0)
      cells.push({ first: position, author: authorOf(moment), failed: false });
    const cell = cells.at(-1);
    if (cell && hasFailed(moment)) cell.failed = true;
  });
  return cells;
}
