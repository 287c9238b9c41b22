// A comparison is a conversation: each of its turns has one run for every lane.

import { abilitiesOf } from '../../api/abilities';
import type { FollowUpInfo, Memory, Run, ScenarioInfo, Setup } from '../../api/types';

/** The items of each turn, first turn first. */
export function byTurn<Item>(items: Item[], runOf: (item: Item) => Run): Item[][] {
  const turns: Item[][] = [];
  for (const item of items) (turns[runOf(item).setup.turn] ??= []).push(item);
  return turns.filter((turn) => turn.length > 0);
}

/** A case's next follow-up. Its facts hold only if the conversation has kept to the case so far. */
export function nextFollowUp(
  asked: Setup[],
  scenario: ScenarioInfo | undefined,
): FollowUpInfo | undefined {
  const [first, ...later] = asked;
  const followUps = scenario?.cases.find(({ id }) => id === first?.case)?.follow_ups ?? [];
  const keptToIt = later.every(({ prompt }, n) => prompt.trim() === followUps[n]?.prompt.trim());
  return keptToIt ? followUps[later.length] : undefined;
}

/** `null` if the lanes differ. A program has no memory to speak of. */
export function sharedMemory(setups: Setup[]): Memory | null {
  const [first, ...others] = setups
    .filter(({ bot }) => abilitiesOf(bot).needs_model)
    .map(({ switches }) => switches.memory);
  return others.every((memory) => memory === first) ? (first ?? 'full') : null;
}
