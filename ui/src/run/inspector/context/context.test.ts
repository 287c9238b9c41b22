import { expect, test } from 'vitest';
import type { Step } from '../../../api/types';
import { percent } from '../../../kit/text/format';
import { aGroup, aMessage, aReply, aRun, aStep, MODEL } from '../../../testing/builders';
import { aRevisedRun } from '../../../testing/plans';
import { momentsOf } from '../../story/tell';
import { measureStack } from './shares';
import { callSizes, describeSize, subAgentOf } from './sizes';

function aCall(path: string, messages: number, input_tokens: number | null, bytes: number | null) {
  const reply = aReply({ usage: { input_tokens, cached_tokens: null, output_tokens: 1 } });
  return aStep(path, { ...MODEL, message_count: messages, bytes }, { reply });
}

/** Each call as "sent again / in". */
function sizes(...steps: Step[]): string[] {
  const moments = momentsOf(aRun(), steps);
  return callSizes(moments, null).map(
    ({ resent, input }) => `${describeSize(resent)} / ${describeSize(input)}`,
  );
}

test('a pass sends again what the one before had sent', () => {
  expect(sizes(aCall('1', 2, 100, 9), aCall('2', 4, 140, 9))).toEqual(['0 / 100', '100 / 140']);
});

test('without a count it is an estimate, and without a length unknown', () => {
  expect(
    sizes(aCall('1', 2, 90, 400), aCall('2', 4, null, 800), aCall('3', 6, null, null)),
  ).toEqual(['0 / 90', 'about 100 / about 200', 'unknown / unknown']);
});

test('each stage of a workflow begins a new stack', () => {
  const [one, two] = ['1', '2'].map((path) => aGroup(path, 'stage', path));
  expect(sizes(one, aCall('1/1', 2, 50, 9), two, aCall('2/1', 4, 70, 9))[1]).toBe('0 / 70');
});

test('a sub-agent’s calls are charted apart from its planner’s', () => {
  const moments = momentsOf(aRun(), aRevisedRun());
  const here = moments.filter(({ key }) => key === '4/4/1/1')[0];
  expect(callSizes(moments, subAgentOf(here)).map(({ moment }) => moment.key)).toEqual([
    '2/1/1/1',
    '4/4/1/1',
  ]);
});

test('shares go by who wrote the text', () => {
  const messages = [aMessage({ author: 'host', text: 'abc' }), aMessage({ text: 'd' })];
  const call = {
    messages,
    tools: [],
    resent: null,
    schema: null,
    stack: null,
    form: null,
    sent: '',
  };
  expect(measureStack(call).shares).toEqual([
    { author: 'host', share: 0.75 },
    { author: 'you', share: 0.25 },
  ]);
});

test('only none and all read as 0% and 100%', () => {
  expect([0, 0.0002, 0.034, 0.5, 0.996, 0.9999, 1].map(percent).join(' ')).toBe(
    '0% <0.1% 3.4% 50% 99.6% >99.9% 100%',
  );
});
