import { expect, test } from 'vitest';
import type { Source } from '../../api/types';
import { tokensTogether } from '../../kit/text/totals';
import { aReply, aRun, aStep, DIRECTORY, MODEL } from '../../testing/builders';
import { anImportedRun } from '../../testing/imported';
import { setupFacts, stepFacts, totalFacts } from './facts';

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

test('where a total is unknown, its known part is a least amount', () => {
  const run = aRun();
  const unknown = { ...run.totals, input_tokens: null, output_tokens: null, cost: null };
  const totals = { ...unknown, known_input_tokens: 1200, known_cost: 0.5 };
  expect(totalFacts({ ...run, totals })).toMatchObject({
    'Tokens in': 'at least 1,200',
    'Tokens out': 'unknown',
    Cost: 'at least $0.50',
  });
  expect([totals, unknown].map(tokensTogether)).toEqual(['at least 1,200', 'unknown']);
});

test('a trace’s time is its elapsed time, with the part that no step covers', () => {
  const run = anImportedRun();
  const totals = { ...run.totals, working_ms: 12_000, unaccounted_ms: 11_900 };
  expect(totalFacts({ ...run, totals })).toMatchObject({
    'Elapsed time': '12.0 s',
    'Of that, in no step': '11.9 s',
  });
  expect(totalFacts(run)['Of that, in no step']).toBeNull();
});

test('a local model’s temperature is given as 0 only if it never reasons', () => {
  const of = (model: string) => setupFacts(aRun({}, { model }).setup, DIRECTORY).Temperature;
  expect(['local:tiny', 'local:qwen3-4b'].map(of)).toEqual(['0', '0, or 0.6 if it reasons']);
});
