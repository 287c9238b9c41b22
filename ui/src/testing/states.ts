// Small results for the unit tests.

import type { Sheet, SheetRow, State } from '../api/types';

export function aRow(key: string, row: Partial<SheetRow> = {}): SheetRow {
  const empty = { section: '', label: '', detail: '', amount: '' };
  return { key, title: key, turn: 0, step: '1', ...empty, ...row };
}

export function aSheet(rows: SheetRow[], sheet: Partial<Sheet> = {}): Sheet {
  return { rows, total: null, budget: null, notes: [], text: '', ...sheet };
}

export function aState(...keys: string[]): State {
  return { value: keys, result: null, sheet: aSheet(keys.map((key) => aRow(key))) };
}
