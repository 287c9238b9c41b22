import { expect, test } from 'vitest';
import type { Setup, Switches } from '../../api/types';
import { aRun } from '../../testing/builders';
import { anImportedRun } from '../../testing/imported';
import { aScenario } from '../../testing/scenarios';
import { newLane } from '../settings/lanes';
import { restoredLanes } from './restore';

const switches = (own: Partial<Switches>) => ({ ...newLane('agent').switches, ...own });
const ran = (setup: Partial<Setup>) =>
  aRun({}, { switches: switches({ stop_rule: 'no-tool-call' }), ...setup }).setup;

test('what all lanes shared is left to the present setup', () => {
  const setups = [
    ran({ bot: 'program', model: null }),
    ran({ bot: 'plain', seed: 7 }),
    ran({ bot: 'agent', seed: 7 }),
  ];
  expect(restoredLanes(setups, [], aScenario())).toEqual(
    ['program', 'plain', 'agent'].map(newLane),
  );
});

test('what set the lanes apart comes back', () => {
  const own = switches({ stop_rule: 'finish-tool', memory: 'off' });
  const other = { model: 'openai:big', base_url: 'https://server.test/v1' };
  const lanes = restoredLanes(
    [ran({}), ran({ ...other, seed: 0, switches: own })],
    [],
    aScenario(),
  );
  expect(lanes).toMatchObject([
    { model: { spec: 'local:tiny' }, seed: null, switches: { stop_rule: null } },
    { model: { spec: other.model, base_url: other.base_url }, seed: 0, switches: own },
  ]);
});

test('a run from a file or a trace brings no model and no server', () => {
  const other = { model: 'openai:big', base_url: 'https://server.test/v1' };
  for (const origin of [{ from_file: true }, { imported: anImportedRun().setup.imported }]) {
    const lanes = restoredLanes([ran(origin), ran({ ...origin, ...other })], [], aScenario());
    expect(lanes.map(({ model }) => model)).toEqual([null, null]);
  }
});

test('a saved lane loses its settings for this scenario only', () => {
  const saved = {
    ...newLane('agent'),
    switches: switches({ tools_off: ['split_bill', 'search_hotels'] }),
    system_prompts: { 'bill/agent': 'Be brief.', 'trip/agent': 'Be cheap.' },
  };
  const [lane] = restoredLanes([ran({})], [saved], aScenario());
  expect(lane?.switches.tools_off).toEqual(['search_hotels']);
  expect(lane?.system_prompts).toEqual({ 'trip/agent': 'Be cheap.' });
});
