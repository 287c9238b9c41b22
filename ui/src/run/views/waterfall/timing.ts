// When a step worked, and when it only waited.

import type { Step } from '../../../api/types';
import { duration } from '../../../kit/text/format';
import { isImportedStep, isUnanswered, isUntimed } from '../../story/imported';
import { isMeasured, isReplayed, isScriptedStep } from '../../story/sources';
import type { Stretch } from './clock';

interface Timing {
  /** From its beginning to its end, waits included. */
  span: Stretch;
  work: Stretch[];
}

/** What is known of an open step from outside the log. */
export interface Present {
  /** `null` once the run has stopped. */
  now: number | null;
  isQueued: (step: Step) => boolean;
}

/** `inside` are the steps of the tools that a piece of code called. */
export function timingOf(step: Step, inside: Step[], present: Present): Timing {
  const { queued_ms, held_ms, duration_ms } = step;
  const start = step.started_at / 1000;
  const end = Math.max(
    start,
    duration_ms === null ? (present.now ?? 0) : start + queued_ms + duration_ms,
  );
  if (!takesTime(step) || isWaiting(step, present)) return { span: [start, end], work: [] };

  // The step's own waits are before and after its work. It also stands still during those inside.
  const waitedInside = inside.reduce((sum, each) => sum + each.queued_ms, 0);
  let from = start + Math.max(0, queued_ms - held_ms - waitedInside);
  const work: Stretch[] = [];
  for (const each of inside) {
    const { span, work: own } = timingOf(each, [], present);
    work.push([from, span[0]], ...own);
    from = span[1];
  }
  work.push([from, end - held_ms]);
  return { span: [start, end], work: work.filter(([since, until]) => until >= since) };
}

/** Its working time, or why it has none. */
export function describeTime(step: Step, present: Present): string {
  if (isReplayed(step)) return 'replayed';
  if (isScriptedStep(step)) return 'scripted';
  if (isUnanswered(step)) return 'no result';
  // A message takes no time that a trace could have recorded.
  if (isUntimed(step)) return 'text' in step.action ? '' : 'unknown';
  if (step.duration_ms !== null) {
    return takesTime(step) ? duration(step.duration_ms) : step.skipped ? 'not run' : 'by you';
  }
  if (present.now === null) return 'never ended';
  if (present.isQueued(step)) return 'queued';
  if (step.paused === 'before' || step.paused === 'after') return 'paused';
  return isWaiting(step, present) ? 'waits for you' : 'running';
}

export function describeWait(step: Step): string | null {
  if (step.queued_ms < 1 || isReplayed(step)) return null;
  const forYou = takesTime(step) && step.action.kind === 'model' ? '' : ' for you';
  return `waited ${duration(step.queued_ms)}${forYou}`;
}

function takesTime(step: Step): boolean {
  if (isImportedStep(step)) return !isUntimed(step);
  return isMeasured(step) && step.action.kind !== 'ask' && step.action.kind !== 'approve';
}

function isWaiting(step: Step, { isQueued }: Present): boolean {
  return step.duration_ms === null && (!takesTime(step) || step.paused !== null || isQueued(step));
}
