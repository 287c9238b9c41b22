import { expect, test } from 'vitest';
import type { Source } from '../../api/types';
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
});

test('in a fork, only a step that really ran has a time', () => {
  const facts = (source: Source) => stepFacts(aStep('1', MODEL, { source }), aRun().setup);
  expect(facts('live').Time).toBe('1 ms');
  for (const source of ['replayed', 'scripted', 'human'] as const) {
    expect(facts(source).Time).toBeFalsy();
  }
});

test('a local model’s speed leaves out the tokens that it had cached', () => {
  const reply = aReply({ usage: { input_tokens: 500, cached_tokens: 400, output_tokens: 15 } });
  const timing = { reading_ms: 2000, writing_ms: 2000 };
  const facts = (source: Source) =>
    stepFacts(aStep('1', MODEL, { source, reply, timing }), aRun().setup);
  expect(facts('live')).toMatchObject({
    Reading: '50 tokens a second',
    Writing: '7.5 tokens a second',
  });
  expect(facts('replayed')).not.toHaveProperty('Writing');
});
