// Whether a model step's request went anywhere.

import { isReplayed, isScriptedStep, isSeated } from '../story/sources';
import type { ModelStep } from '../story/steps';

export type Delivery =
  | 'sent'
  /** It was sent in the run that this one was forked from. */
  | 'replayed'
  /** It waits at a breakpoint. */
  | 'held'
  /** The user is the model, or was. */
  | 'seat'
  | 'scripted'
  /** The user gave the reply in the model's place, or cancelled. */
  | 'skipped';

export function deliveryOf(step: ModelStep): Delivery {
  if (step.paused === 'seat' || isSeated(step)) return 'seat';
  if (step.paused === 'before') return 'held';
  if (step.skipped) return 'skipped';
  if (isScriptedStep(step)) return 'scripted';
  return isReplayed(step) ? 'replayed' : 'sent';
}

/** Why there is no wire and no probabilities. */
export const NOTHING_SENT: Partial<Record<Delivery, string>> = {
  seat: 'Nothing was sent: you took the model’s seat.',
  scripted: 'Nothing was sent: this reply was written beforehand.',
  skipped: 'Nothing was sent: no model ran for this step.',
};
