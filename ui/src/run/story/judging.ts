// What can still be done about the verdict of a saved run.

import { abilitiesOf } from '../../api/abilities';
import type { Origin, Run } from '../../api/types';
import { hasScenario } from './imported';

/** An example comes with Passlight, and cannot be changed. */
export function isExample(origin: Origin): boolean {
  return origin.endsWith('-example');
}

export function canBeDecided({ outcome }: Run): boolean {
  return outcome.status === 'finished' && outcome.verdict?.grade !== 'ungrounded';
}

export function canBeJudged({ outcome, setup }: Run): boolean {
  const isAsAsked = setup.live_tools.length === 0 && !outcome.question_was_edited;
  return outcome.status === 'finished' && hasScenario(setup) && isAsAsked;
}

export function lacksFacts(run: Run): boolean {
  return canBeJudged(run) && run.setup.facts === null && run.outcome.verdict === null;
}

/** The run of a turn that has its newest facts. A program keeps those that it ran on. */
export function withNewestFacts(runs: Run[]): Run | undefined {
  return runs.find((run) => canBeJudged(run) && abilitiesOf(run.setup.bot).needs_model) ?? runs[0];
}
