import { expect, test } from 'vitest';
import { aGroup, aReply, aRun, aStep, MODEL, TOOL } from '../../testing/builders';
import { momentsOf } from '../story/tell';
import { narrate } from '../story/words/narrate';

const run = aRun({ status: 'finished', stop_reason: 'no-tool-call' });

test('a surprise, the aids and a dispute are told, and the last reply is still the answer', () => {
  const moments = momentsOf(run, [
    aStep('1', { ...TOOL, decided_by: 'you' }, { name: 'cancel_flight' }),
    aStep('2', { kind: 'host', text: '' }, { name: 'Shows the state' }),
    aGroup('3', 'pass', 'Pass 1'),
    aStep('3/1', MODEL, { reply: aReply({ text: 'Booked.' }) }),
    aStep('3/2', { kind: 'host', text: '' }, { name: 'Checks the claim' }),
    aStep('4', { kind: 'dispute', text: '' }, { name: 'Compares the reply with the result' }),
  ]);
  const told = moments.slice(1, -1).map((moment) => narrate(moment, run));
  expect(told.map(({ label }) => label)).toEqual([
    'Tool applies your surprise',
    'Host shows the state',
    'Model answers',
    'Host checks the claim',
    'Host compares the reply with the result',
  ]);
  expect(told.filter(({ sentence }) => sentence.includes('This is an aid'))).toHaveLength(2);
  expect(moments.at(-1)).toMatchObject({ lastReply: { path: '3/1' } });
});
