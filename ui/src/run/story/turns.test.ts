import { expect, test } from 'vitest';
import type { Memory } from '../../api/types';
import { aRun } from '../../testing/builders';
import { aScenario } from '../../testing/scenarios';
import { newLane } from '../settings/lanes';
import { nextFollowUp, sharedMemory } from './turns';

const follow_ups = ['Make it 21.', 'Tip 20%.'].map((prompt) => ({ prompt, facts: null }));
const scenario = aScenario({
  cases: [{ id: 'both', title: '', prompt: 'Split it.', facts: {}, workspace: null, follow_ups }],
});

test.each<[string | null, string[], string | undefined]>([
  ['both', [], 'Make it 21.'],
  ['both', ['Make it 21.'], 'Tip 20%.'],
  ['both', ['Make it 21.', 'Tip 20%.'], undefined],
  ['both', ['Make it 30.'], undefined],
  [null, [], undefined],
])('after the case %j and %j, the follow-up is %j', (id, later, next) => {
  const asked = [{ case: id }, ...later.map((prompt) => ({ case: null, prompt }))];
  const setups = asked.map((setup) => aRun({}, setup).setup);
  expect(nextFollowUp(setups, scenario)?.prompt).toBe(next);
});

test('lanes share a memory setting unless two with a model differ', () => {
  const lane = (bot: string, memory: Memory) =>
    aRun({}, { bot, switches: { ...newLane(bot).switches, memory } }).setup;
  expect(sharedMemory([lane('program', 'full'), lane('agent', 'off')])).toBe('off');
  expect(sharedMemory([lane('plain', 'full'), lane('agent', 'off')])).toBeNull();
});
