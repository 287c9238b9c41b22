// Lanes and the inspector are narrow, and a table that is cut off hides its last columns.

import { inline, type Table } from '../text/json';

const COLUMNS_THAT_FIT = 4;
const LONGEST_CELL = 120;

/** Whether it holds prose or nested values, so that its rows read better one under another. */
export function isWordy({ rows }: Table): boolean {
  return rows.some((row) => row.some((cell) => inline(cell ?? null).length > LONGEST_CELL));
}

/** For a card: the column that names each row, and the last two, where figures tend to be. */
export function glimpse({ columns, rows }: Table): Table {
  if (columns.length <= 3) return { columns, rows };
  return {
    columns: [...columns.slice(0, 1), '…', ...columns.slice(-2)],
    rows: rows.map((row) => [row[0], undefined, ...row.slice(-2)]),
  };
}

/** For the inspector: a few wide rows are turned into columns, so that every value shows. */
export function upright({ columns, rows }: Table): Table {
  if (columns.length <= COLUMNS_THAT_FIT || rows.length >= COLUMNS_THAT_FIT)
    return { columns, rows };
  return {
    columns: ['', ...rows.map((_, index) => `#${index + 1}`)],
    rows: columns.map((name, column) => [name, ...rows.map((row) => row[column])]),
  };
}
