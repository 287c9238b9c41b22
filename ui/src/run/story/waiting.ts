import type { Pause } from '../../api/types';
import { strandOf, type Moment, type MomentOf } from './moments';
import type { CodeStep, ModelStep, ToolStep } from './steps';

/** A step that goes on only when the user has answered it. */
export type Waiting = (
  Pick<MomentOf<'ask'>, 'kind' | 'step'> | Pick<MomentOf<'approve'>, 'kind' | 'step'>
) & {
  position: number;
  /** The id of the planner's task that it is part of, if any. */
  task: string | null;
};

/** A step that stands at a breakpoint, or waits for the user in the model's seat. */
export interface Paused {
  step: ModelStep | ToolStep | CodeStep;
  pause: Pause;
  position: number;
  /** The name of the voter or the task that it is part of, if any. */
  strand: string | null;
}

export function waitingIn(moments: Moment[]): Waiting[] {
  return moments.flatMap((moment, position) => {
    if (moment.kind !== 'ask' && moment.kind !== 'approve') return [];
    const task = moment.task?.id ?? null;
    return moment.step.duration_ms === null ? { ...moment, position, task } : [];
  });
}

export function pausedIn(moments: Moment[]): Paused[] {
  return moments.flatMap((moment, position) => {
    const { kind } = moment;
    if (kind !== 'model' && kind !== 'tool' && kind !== 'code' && kind !== 'output') return [];
    const { step } = moment;
    // Code that has run is paused at its output.
    if (!step.paused || (kind === 'code' && step.paused === 'after')) return [];
    return { step, pause: step.paused, position, strand: strandOf(moment)?.name ?? null };
  });
}
