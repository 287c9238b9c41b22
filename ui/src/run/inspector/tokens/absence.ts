import type { Setup } from '../../../api/types';
import { deliveryOf, NOTHING_SENT } from '../../calls/delivery';
import { isLocal } from '../../settings/address';
import type { ModelStep } from '../../story/steps';

/** Why a model step has no token probabilities, and how to get them. */
export function whyNoProbabilities(step: ModelStep, { probabilities }: Setup): string {
  if (NOTHING_SENT[deliveryOf(step)]) return 'No model wrote this reply, so it has none.';
  if (step.duration_ms === null) return 'They are logged when the step ends.';
  if (isLocal(step.name)) return 'This run’s log has none. Run it again to get them.';
  return probabilities
    ? 'The server gave none for this reply. Some never do, and most give none for a tool call.'
    : 'The server was not asked for them. Turn on token probabilities in Setup, and run again.';
}
