import { expect, test } from 'vitest';
import { aRun, DIRECTORY } from '../testing/builders';
import { describeDifferences, ownValues } from './differences';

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
