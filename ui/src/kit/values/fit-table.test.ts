import { expect, test } from 'vitest';
import { glimpse, isWordy, upright } from './fit-table';

const wide = {
  columns: ['flight', 'departs', 'arrives', 'duration', 'price'],
  rows: [['PL101', '08:30', '11:45', '11 h', 900]],
};

test('a glimpse marks the columns that it leaves out', () => {
  expect(glimpse(wide)).toEqual({
    columns: ['flight', '…', 'duration', 'price'],
    rows: [['PL101', undefined, '11 h', 900]],
  });
});

test('prose does not fit a table', () => {
  expect(isWordy(wide)).toBe(false);
  expect(isWordy({ columns: ['page'], rows: [[undefined], ['word '.repeat(50)]] })).toBe(true);
});

test('a wide table is turned upright only if it has few rows', () => {
  expect(upright(wide).rows.at(-1)).toEqual(['price', 900]);
  const long = { ...wide, rows: Array(9).fill(wide.rows[0]) };
  expect(upright(long)).toEqual(long);
});
