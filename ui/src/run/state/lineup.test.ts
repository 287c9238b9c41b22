import { expect, test } from 'vitest';
import type { LaneSettings } from '../../api/types';
import { aRun, someSettings } from '../../testing/builders';
import { aScenario } from '../../testing/scenarios';
import { newLane } from '../settings/lanes';
import { Lineup } from './lineup.svelte';

const scenario = aScenario({ suggested_bots: ['plain', 'planner'] });
const bots = scenario.bots.map((id) => ({ id, title: id, tagline: '' }));
const botsOf = (lanes: LaneSettings[]) => lanes.map(({ bot }) => bot).join(' ');
const ran = ['structured', 'code'].map((bot) => aRun({}, { bot }).setup);

function setUp(...saved: string[]) {
  const disk = { settings: someSettings({ lanes: saved.map(newLane) }), bots, full: false };
  const lineup = new Lineup({
    overview: () => disk,
    scenario: () => scenario,
    changeSettings: async (change) => {
      if (disk.full) throw new Error('The disk is full.');
      disk.settings = change(disk);
    },
  });
  return { lineup, disk };
}

test.each([
  [['plain', 'workflow', 'agent'], 'plain planner'],
  [['plain', 'agent'], 'plain agent'],
])('a scenario suggests its lanes only to a user who has chosen none: %j', (saved, shown) => {
  const { lineup } = setUp(...saved);
  lineup.enterScenario();
  expect(botsOf(lineup.lanes)).toBe(shown);
});

test('restored lanes replace the saved ones only once they are changed', async () => {
  const { lineup, disk } = setUp('plain', 'agent');
  lineup.restore(ran);
  expect([lineup.lanes, disk.settings.lanes].map(botsOf)).toEqual([
    'structured code',
    'plain agent',
  ]);
  await lineup.save([...lineup.lanes, newLane('planner')]);
  expect(botsOf(disk.settings.lanes)).toBe('structured code planner');
  expect(lineup.lanes).toEqual(disk.settings.lanes);
});

test('a change that cannot be saved is taken back', async () => {
  const { lineup, disk } = setUp('plain', 'agent');
  lineup.restore(ran);
  disk.full = true;
  await expect(lineup.save([...lineup.lanes, newLane('planner')])).rejects.toThrow();
  expect(botsOf(lineup.lanes)).toBe('structured code');
});
