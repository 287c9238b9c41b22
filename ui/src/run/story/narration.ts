import type { Author, Pause, Run, Step } from '../../api/types';

export interface Narration {
  /** A few words that start with the author, for the moment's card. */
  label: string;
  /** One plain sentence, for the inspector. */
  sentence: string;
  /** `null` when nobody did, as with a failure, or when it is too early to say. */
  decidedBy: Author | null;
}

export function told(label: string, sentence: string, decidedBy: Author | null = null): Narration {
  return { label, sentence, decidedBy };
}

export function inProgress(step: Step, run: Run): boolean {
  return step.duration_ms === null && run.outcome.status === 'running';
}

/** A run that was interrupted at a pause waits no longer. */
export function pauseOf(step: Step, run: Run): Pause | null {
  return inProgress(step, run) ? step.paused : null;
}
