// Places a plan's tasks in columns, each task to the right of all that it needs.

import type { Task } from '../../api/types';

/** The height of the gap through which an edge passes a column. A task's is 1. */
const PASSAGE = 0.3;

/** `y` is the centre, measured in rows. */
interface Spot {
  column: number;
  y: number;
}

interface Arrangement {
  columns: number;
  rows: number;
  spots: Map<string, Spot>;
  /** An edge has a spot in every column from its start to its end. */
  edges: { from: string; to: string; through: Spot[] }[];
}

/** A task, or a passage for the edges that come from it. */
interface Slot extends Spot {
  id: string;
  height: number;
  /** The slots of the column before that lead here. */
  sources: string[];
}

export function arrange(tasks: Task[]): Arrangement {
  const columnOf = columnsOf(tasks);
  const links = tasks.flatMap(({ id: to, needs }) =>
    [...new Set(needs)].flatMap((from) => {
      const [start, end] = [columnOf.get(from), columnOf.get(to)];
      return start !== undefined && end !== undefined && start < end
        ? { from, to, start, end }
        : [];
    }),
  );

  const columns: Slot[][] = [];
  const find = (column: number, id: string) => columns[column]?.find((slot) => slot.id === id);
  const add = (slot: Omit<Slot, 'y'>) => (columns[slot.column] ??= []).push({ ...slot, y: 0 });
  for (const { id, needs } of tasks) {
    add({ id, column: columnOf.get(id) ?? 0, height: 1, sources: needs });
  }
  // Without passages, a long edge would run behind other tasks and seem to end there.
  for (const { from, start, end } of links) {
    for (let column = start + 1; column < end; column++) {
      if (!find(column, from)) add({ id: from, column, height: PASSAGE, sources: [from] });
    }
  }

  const rows = Math.max(0, ...columns.map(heightOf));
  columns.forEach((slots, column) => {
    // Keeping level with its sources spares most crossings.
    const level = ({ sources }: Slot) => mean(sources.map((id) => find(column - 1, id)?.y ?? 0));
    let top = (rows - heightOf(slots)) / 2;
    for (const slot of slots.toSorted((a, b) => level(a) - level(b))) {
      slot.y = top + slot.height / 2;
      top += slot.height;
    }
  });

  const own = columns.flat().filter(({ id, column }) => columnOf.get(id) === column);
  return {
    columns: columns.length,
    rows,
    spots: new Map(own.map((slot) => [slot.id, slot])),
    edges: links.map(({ from, to, start, end }) => ({
      from,
      to,
      through: columns
        .slice(start, end + 1)
        .flatMap((_, offset) => find(start + offset, start + offset === end ? to : from) ?? []),
    })),
  };
}

/** An SVG path from the right of one task to the left of another. `gap` is a share of a column. */
export function edgePath(through: Spot[], gap: number): string {
  const parts = through.map(({ column, y }, index) => {
    const [left, right] = [column, column + 1 - gap];
    const before = through[index - 1];
    if (!before) return `M${right} ${y}`;
    const middle = left - gap / 2;
    const curve = `C${middle} ${before.y} ${middle} ${y} ${left} ${y}`;
    return index < through.length - 1 ? `${curve}H${right}` : curve;
  });
  return parts.join('');
}

function columnsOf(tasks: Task[]): Map<string, number> {
  const needsOf = new Map(tasks.map(({ id, needs }) => [id, needs]));
  const columns = new Map<string, number>();
  const place = (id: string): number => {
    const needs = needsOf.get(id);
    if (!needs) return -1;
    if (!columns.has(id)) {
      // The engine refuses cycles. Marking the task first keeps a damaged log from hanging the page.
      columns.set(id, -1);
      columns.set(id, Math.max(-1, ...needs.map(place)) + 1);
    }
    return columns.get(id) ?? 0;
  };
  tasks.forEach(({ id }) => place(id));
  return columns;
}

function heightOf(slots: Slot[]): number {
  return slots.reduce((sum, { height }) => sum + height, 0);
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}
