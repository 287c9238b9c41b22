import { expect, test } from 'vitest';
import { laneTitles } from '../story/titles';
import { newLane, withLane, withoutLane } from './lanes';

const BOTS = ['plain', 'agent', 'code'].map((id) => ({ id, title: id, tagline: '' }));

test('a lane takes its place in the spectrum, after its twin', () => {
  const lanes = withLane(['code', 'agent'].map(newLane), { ...newLane('agent'), seed: 7 }, BOTS);
  expect(laneTitles(lanes, BOTS)).toEqual(['agent A', 'agent B', 'code']);
  expect(lanes[1]?.seed).toBe(7);
});

test('there are never more than seven lanes, or fewer than two', () => {
  const seven = Array.from({ length: 7 }, () => newLane('plain'));
  expect(withLane(seven, newLane('code'), BOTS)).toHaveLength(7);
  expect(withoutLane(seven.slice(0, 2), 0)).toHaveLength(2);
});
