// How a plan differs from the one before it.

import type { PlannedTask } from '../../api/types';

/** The lists hold the ids of tasks. */
export interface Revision {
  /** 0 for the first plan. A review that changes nothing keeps the number. */
  number: number;
  first: boolean;
  added: string[];
  /** Tasks that were rewritten, or are to run again. */
  replaced: string[];
  rejected: string[];
  dropped: string[];
}

/** A plan, with the ids of the tasks that have begun since. */
export interface PlanSoFar {
  tasks: PlannedTask[];
  revision: Revision;
  begun: Set<string>;
}

export function revise(before: PlanSoFar | undefined, tasks: PlannedTask[]): Revision {
  if (!before)
    return { number: 0, first: true, added: [], replaced: [], rejected: [], dropped: [] };

  const old = new Map(before.tasks.map((planned) => [planned.task.id, planned]));
  const isReplaced = ({ task, state }: PlannedTask) => {
    const was = old.get(task.id);
    if (!was) return false;
    const hadRun = was.state !== 'waiting' || before.begun.has(task.id);
    return (hadRun && state === 'waiting') || JSON.stringify(was.task) !== JSON.stringify(task);
  };
  const changes = {
    added: idsOf(tasks, ({ task }) => !old.has(task.id)),
    replaced: idsOf(tasks, isReplaced),
    rejected: idsOf(
      tasks,
      ({ task, state }) => state === 'rejected' && old.get(task.id)?.state !== 'rejected',
    ),
    dropped: idsOf(before.tasks, (was) => !tasks.some(({ task }) => task.id === was.task.id)),
  };
  const number = before.revision.number + (changesOf(changes).length > 0 ? 1 : 0);
  return { number, first: false, ...changes };
}

/** Each kind of change that there is, with its verb. */
export function changesOf(
  revision: Omit<Revision, 'number' | 'first'>,
): { verb: string; ids: string[] }[] {
  return [
    { verb: 'Rejects', ids: revision.rejected },
    { verb: 'Drops', ids: revision.dropped },
    { verb: 'Redoes', ids: revision.replaced },
    { verb: 'Adds', ids: revision.added },
  ].filter(({ ids }) => ids.length > 0);
}

function idsOf(tasks: PlannedTask[], fits: (planned: PlannedTask) => boolean): string[] {
  return tasks.filter(fits).map(({ task }) => task.id);
}
