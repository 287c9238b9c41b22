import { expect, test } from 'vitest';
import type { StopRule } from '../../api/types';
import { aRun, DIRECTORY } from '../../testing/builders';
import { newLane } from '../settings/lanes';
import { changesIn, describeDifferences, ownValues } from './differences';

test('the differences are named in a sentence', () => {
  expect(describeDifferences(['model', 'temperature', 'seed'])).toContain(
    'model, temperature and seed',
  );
});

test('a lane shows the value that it really ran with', () => {
  const all = ['model', 'server', 'temperature', 'seed'] as const;
  const local = aRun({}, { seed: 0 }).setup;
  const hosted = aRun({}, { model: 'openai:big' }).setup;
  expect([local, hosted].map((setup) => ownValues(setup, [...all], DIRECTORY))).toEqual([
    ['Tiny', 'on this computer', 'temperature 0', 'seed 0'],
    ['big', 'on OpenAI', 'default temperature', 'no seed'],
  ]);
});

test('a stop rule is a change only for an agent, and only if it is not the scenario’s', () => {
  const lane = (bot: string, stop_rule: StopRule | null) => ({
    ...newLane(bot),
    switches: { ...newLane(bot).switches, stop_rule },
  });
  expect(changesIn(lane('agent', null), 'done-flag')).toEqual([]);
  expect(changesIn(lane('agent', 'done-flag'), 'done-flag')).toEqual([]);
  expect(changesIn(lane('plain', 'no-tool-call'), 'done-flag')).toEqual([]);
  expect(changesIn(lane('agent', 'no-tool-call'), 'done-flag')).toEqual(['stops by no-tool-call']);
});
