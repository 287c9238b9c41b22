import { expect, test } from 'vitest';
import { aReply, aRun, aStep, MODEL } from '../../testing/builders';
import { stepFacts, totalFacts } from './facts';

test('a scripted step has no time, tokens or cost', () => {
  const run = aRun({}, { model: 'scripted' });
  const step = aStep('1', MODEL, { source: 'scripted', reply: aReply() });
  expect(Object.keys(stepFacts(step, run.setup))).toEqual([
    'Source',
    'Messages sent',
    'Tools offered',
  ]);
  expect(totalFacts(run)).not.toHaveProperty('Working time');
  expect(stepFacts(step, aRun().setup)).toHaveProperty('Time', '1 ms');
});
