import { expect, test } from 'vitest';
import type { Sheet } from '../../api/types';
import { aRun, aStep, MODEL, TOOL } from '../../testing/builders';
import { aRow, aSheet, aState } from '../../testing/states';
import { momentsOf } from '../story/tell';
import { bySection, describeChanges, markRows } from './changes';
import { rewording } from './rewording';
import { stateAt } from './state-at';

const TRIP = aSheet([aRow('out'), aRow('hotel', { detail: '3 nights' }), aRow('home')]);

function marks(before: Sheet | null, now: Sheet): string[] {
  return markRows(before, now).map(({ row, change }) => `${row.key} ${change}`);
}

test('rows are matched by key, and a removed one stays where it stood', () => {
  const now = aSheet([aRow('hotel', { detail: '4 nights' }), aRow('onward'), aRow('home')]);
  expect(marks(TRIP, now)).toEqual(['out removed', 'hotel changed', 'onward new', 'home none']);
  expect(describeChanges(TRIP, now)).toBe('3 changes');
  expect(marks(TRIP, aSheet([]))).toEqual(['out removed', 'hotel removed', 'home removed']);
});

test('a row that was only booked again has not changed', () => {
  const again = aSheet(TRIP.rows.map((row) => ({ ...row, turn: 1, step: '3/2' })));
  expect(describeChanges(TRIP, again)).toBe('No change');
  const budget = { amount: '$900', share: 0.5 };
  expect(describeChanges(TRIP, { ...again, budget })).toBe('1 change');
});

test('in a first result, no row stands out', () => {
  expect(marks(null, TRIP)).toEqual(['out none', 'hotel none', 'home none']);
  expect(describeChanges(aSheet([]), TRIP)).toBe('New result');
  expect(describeChanges(null, null)).toBe('No change');
});

test('a removed row stays under its own heading', () => {
  const pays = (key: string) => aRow(key, { section: 'Who pays whom' });
  const before = aSheet([aRow('Ana'), pays('Ben to Ana')]);
  const now = aSheet([aRow('Ana'), aRow('Cy'), pays('Cy to Ana')]);
  const sections = bySection(markRows(before, now));
  expect(sections.map(([heading, rows]) => [heading, rows.map(({ row }) => row.key)])).toEqual([
    ['', ['Ana', 'Cy']],
    ['Who pays whom', ['Ben to Ana', 'Cy to Ana']],
  ]);
});

test('only the parts that differ are set apart', () => {
  const parts = (before: string, now: string) =>
    rewording(before, now).map(({ removed, text }) => (removed ? `[${removed}]${text}` : text));
  expect(parts('3 nights, 2 stars, dry', '4 nights, 2 stars, rain')).toEqual([
    '[3 nights]4 nights',
    '2 stars',
    '[dry]rain',
  ]);
  expect(parts('$1,183', '$1,244')).toEqual(['[$1,183]$1,244']);
  expect(parts('tea, soup', 'soup')).toEqual(['[tea]', 'soup']);
  expect(parts('', 'soup, tea')).toEqual(['soup, tea']);
});

test('the state follows the cursor, from what the turn began with', () => {
  const [began, booked] = [aState('old'), aState('new')];
  const run = aRun({ status: 'finished', state: booked }, { state: began });
  const steps = [aStep('1', MODEL), aStep('2', TOOL, { state: booked }), aStep('3', MODEL)];
  const moments = momentsOf(run, steps);
  const states = moments.map((_, position) => stateAt(run, moments, position));
  expect(states).toEqual([began, began, booked, booked, booked]);
  expect(stateAt(aRun(), moments, 1)).toBeNull();
});
