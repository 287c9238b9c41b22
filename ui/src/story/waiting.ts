import type { Moment, MomentOf } from './moments';

/** A step that goes on only when the user has answered it. */
export type Waiting = (
  Pick<MomentOf<'ask'>, 'kind' | 'step'> | Pick<MomentOf<'approve'>, 'kind' | 'step'>
) & {
  position: number;
  /** The id of the planner's task that it is part of, if any. */
  task: string | null;
};

export function waitingIn(moments: Moment[]): Waiting[] {
  return moments.flatMap((moment, position) => {
    if (moment.kind !== 'ask' && moment.kind !== 'approve') return [];
    const task = moment.task?.id ?? null;
    return moment.step.duration_ms === null ? { ...moment, position, task } : [];
  });
}
