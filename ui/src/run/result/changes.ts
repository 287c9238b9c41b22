// What a turn changed in a lane's result.

import type { Sheet, SheetRow } from '../../api/types';
import { count } from '../../kit/text/format';

export interface MarkedRow {
  row: SheetRow;
  change: 'none' | 'new' | 'changed' | 'removed';
  /** The same line before the turn. Where there is nothing to compare, it is the row itself. */
  before: SheetRow;
}

const SHOWN = ['label', 'title', 'detail', 'amount'] as const;

/** The rows of `now`, with the removed ones where they stood. In a first result, nothing stands out. */
export function markRows(before: Sheet | null, now: Sheet): MarkedRow[] {
  const earlier = before?.rows ?? [];
  const marked = now.rows.map((row): MarkedRow => {
    const old = earlier.find(({ key }) => key === row.key);
    if (!old) return { row, change: earlier.length > 0 ? 'new' : 'none', before: row };
    const isSame = SHOWN.every((part) => old[part] === row[part]);
    return { row, change: isSame ? 'none' : 'changed', before: old };
  });

  let place = 0;
  for (const row of earlier) {
    const kept = marked.findIndex((other) => other.row.key === row.key);
    if (kept >= 0) place = kept + 1;
    else marked.splice(place++, 0, { row, change: 'removed', before: row });
  }
  return marked;
}

/** Each heading with its rows. The heading of the first rows is usually empty. */
export function bySection(rows: MarkedRow[]): [heading: string, rows: MarkedRow[]][] {
  const headings = new Set(rows.map(({ row }) => row.section));
  return [...headings].map((heading) => [
    heading,
    rows.filter(({ row }) => row.section === heading),
  ]);
}

export function describeChanges(before: Sheet | null, now: Sheet | null): string {
  if (!now) return 'No change';
  if (!before?.rows.length && now.rows.length > 0) return 'New result';
  const rows = markRows(before, now).filter(({ change }) => change !== 'none').length;
  // A total follows from its rows, but a budget is a change of its own.
  const changes = rows + Number(before?.budget?.amount !== now.budget?.amount);
  return changes > 0 ? count(changes, 'change') : 'No change';
}
