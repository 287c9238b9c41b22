import { expect, test } from 'vitest';
import type { LaneSettings } from '../../api/types';
import { aScenario, aTool } from '../../testing/scenarios';
import { lanesFor, newLane, toolsOf, withHidden, withLane, withoutLane } from '../settings/lanes';
import { laneTitles } from '../story/titles';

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

const botsOf = (lanes: LaneSettings[]) => lanes.map(({ bot }) => bot);
const seeded = (bot: string) => ({ ...newLane(bot), seed: 7 });

test('a scenario runs only the bots that it has', () => {
  const scenario = aScenario({ bots: ['plain', 'agent'] });
  const lanes = ['plain', 'code', 'agent', 'agent'].map(newLane);
  expect(botsOf(lanesFor(lanes, scenario))).toEqual(['plain', 'agent', 'agent']);
});

test('with too few left, it suggests its own, and a lane keeps its settings', () => {
  const scenario = aScenario({ bots: ['plain', 'agent'], suggested_bots: ['plain', 'agent'] });
  const lanes = lanesFor([seeded('agent'), newLane('code')], scenario);
  expect(lanes).toEqual([newLane('plain'), seeded('agent')]);
});

test('lanes that a scenario lacks stay saved, and those with settings are dropped last', () => {
  const scenario = aScenario({ bots: ['agent'] });
  const saved = [newLane('plain'), newLane('agent'), seeded('code')];
  const agents = (length: number) => Array.from({ length }, () => newLane('agent'));
  expect(botsOf(withHidden(agents(2), saved, scenario, BOTS))).toEqual([
    'plain',
    'agent',
    'agent',
    'code',
  ]);
  expect(withHidden(agents(6), saved, scenario, BOTS)).toEqual([...agents(6), seeded('code')]);
});

test('a live tool replaces its namesake, and only while live tools are on', () => {
  const live = { ...aTool('get_weather'), description: 'Live.' };
  const scenario = aScenario({
    tools: [aTool('get_weather')],
    live_tools: [live, aTool('fetch_page')],
  });
  expect(toolsOf(scenario, false)).toEqual([aTool('get_weather')]);
  expect(toolsOf(scenario, true)).toEqual([live, aTool('fetch_page')]);
});
