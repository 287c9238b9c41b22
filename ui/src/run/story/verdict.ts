import type { Check, Grade, Outcome, Run, Setup, Verdict } from '../../api/types';
import { partsOf } from '../../kit/text/json';
import { hasScenario } from './imported';

export interface Standing {
  kind: Grade | 'running' | 'waiting' | 'stopped' | 'unjudged';
  label: string;
  /** Why the run is neither correct nor wrong. */
  reason?: string;
  /** Who gave the grade, if it was not the judge. */
  decision?: string;
}

const GRADES: Record<Grade, Standing> = {
  correct: { kind: 'correct', label: 'Correct' },
  wrong: { kind: 'wrong', label: 'Wrong' },
  unclear: {
    kind: 'unclear',
    label: 'Unclear',
    reason: 'The reply can be read in more than one way, so it is neither correct nor wrong yet.',
  },
  ungrounded: {
    kind: 'ungrounded',
    label: 'Ungrounded',
    reason: 'The answer is only in sample data, which this lane cannot reach.',
  },
};

/** How a run stands, in a word or two. */
export function standingOf({ outcome, setup, totals }: Run): Standing {
  const stopped = (label: string): Standing => ({
    kind: 'stopped',
    label,
    ...(hasScenario(setup) && { reason: 'No answer to judge.' }),
  });

  if (outcome.verdict?.decided_by_user) {
    const decision = `Decided by ${setup.from_file ? 'the sender' : 'you'}`;
    return { ...GRADES[outcome.verdict.grade], decision };
  }
  if (outcome.verdict) return GRADES[outcome.verdict.grade];
  if (outcome.status === 'running') {
    return totals.open_questions > 0
      ? { kind: 'waiting', label: 'Waits for you' }
      : { kind: 'running', label: 'Running' };
  }
  if (outcome.status === 'failed') return stopped('Failed');
  if (outcome.status === 'cancelled') return stopped('Cancelled');
  if (outcome.status === 'interrupted') return stopped('Interrupted');
  if (outcome.stop_reason === 'pass-limit') return stopped('Pass limit');
  if (outcome.stop_reason === 'token-budget') return stopped('Token budget');
  if (outcome.stop_reason === 'reply-cut-off') return stopped('Cut off');
  if (outcome.stop_reason === 'retry-limit') return stopped('Retry limit');
  if (outcome.stop_reason === 'unanswered') return stopped('Unanswered');
  if (outcome.stop_reason === 'no-form') return stopped('No form');
  if (!hasScenario(setup))
    return { kind: 'unjudged', label: setup.imported ? 'Imported' : 'Finished' };
  return { kind: 'unjudged', label: 'No verdict', reason: whyUnjudged(setup, outcome) };
}

/** The engine judges every finished run but for these causes. */
function whyUnjudged({ live_tools, facts, turn }: Setup, outcome: Outcome): string {
  if (live_tools.length > 0) return 'Live tools were on, and live results are not judged.';
  if (outcome.question_was_edited) return 'You edited the question, so its facts no longer hold.';
  if (facts !== null && partsOf(facts).size === 0) return 'Nothing says what is right for it.';
  if (facts !== null)
    return 'You denied or edited a call at its approval, or changed what was asked.';
  return `${turn > 0 ? 'This follow-up' : 'A free prompt'} has no facts to check against.`;
}

/** The one check to show where there is room for no more: one that failed, is unclear, or is the main one. */
export function tellingCheck({ checks }: Verdict): Check | undefined {
  const open = checks.filter(({ passed }) => !passed);
  return open.find(({ unclear }) => !unclear) ?? open[0] ?? checks[0];
}

/** How a lane did over a conversation. An unclear turn is counted apart. */
export function describeGrades(grades: Grade[]): string {
  const amount = (wanted: Grade) => grades.filter((grade) => grade === wanted).length;
  const [unclear, others] = [amount('unclear'), grades.length - amount('unclear')];
  return [
    others > 0 && `${amount('correct')} of ${others} correct`,
    unclear > 0 && `${unclear} unclear`,
  ]
    .filter(Boolean)
    .join(', ');
}
