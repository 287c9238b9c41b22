// How each planner of a run stands at one position of the cursor.

import type { StepPath, Task, TaskState } from '../../api/types';
import { stepOf, type Moment, type MomentOf } from '../story/moments';
import { plannerOf, type GroupStep } from '../story/steps';

export interface TaskProgress {
  task: Task;
  /** Once its planner has ended, a running task was `stopped`, and a waiting one is `not run`. */
  state: TaskState | 'stopped' | 'not run';
  /** Whether the latest revision added or replaced it. */
  isNew: boolean;
  /** Whether the cursor is on one of its steps. */
  current: boolean;
  /** Of its first step, if it has any. */
  position: number | null;
}

export interface SubAgent {
  description: string;
  state: 'running' | 'idle' | 'terminated';
  /** The ids of the tasks that it has been given. */
  tasks: string[];
}

export interface PlanProgress {
  planner: StepPath;
  /** The ids of the tasks that a nested planner works for, outermost first. */
  within: string[];
  revision: number;
  tasks: TaskProgress[];
  subAgents: SubAgent[];
  /** Whether the cursor is in this planner, or in one inside it. */
  current: boolean;
}

/** One go at a task, with the positions of its first and last moments. */
interface Attempt {
  group: GroupStep;
  first: number;
  last: number;
}

/** The planners that have a plan by then. An outer one comes before those inside it. */
export function plansAt(moments: Moment[], position: number): PlanProgress[] {
  const past = moments.slice(0, position + 1);
  const plans = past.filter((moment) => moment.kind === 'plan');
  const latest = new Map(plans.map((plan) => [plannerOf(plan.step), plan]));
  if (latest.size === 0) return [];

  const attempts = attemptsIn(moments);
  const now = past.reduce((seq, moment) => Math.max(seq, stepOf(moment)?.seq ?? 0), 0);
  const here = past.at(-1);
  const isAround = (path: StepPath) => here?.trail.some((group) => group.path === path) ?? false;
  const isOver = ({ group, last }: Attempt) => group.duration_ms !== null && last <= position;

  return [...latest].map(([planner, plan]) => {
    const own = [...attempts.values()].filter(({ group }) => plannerOf(group) === planner);
    const begun = own.filter(({ group }) => group.seq <= now);
    const owner = attempts.get(planner);
    const ended = here?.kind === 'end' || (owner !== undefined && isOver(owner));
    const fresh = freshIn(plans, planner);

    const tasks = plan.step.action.tasks.map(({ task, state: planned }): TaskProgress => {
      const isOfTask = ({ group }: Attempt) => group.name === task.id;
      const attempt = begun.findLast(isOfTask);
      let state: TaskProgress['state'] = planned;
      if (attempt && attempt.group.seq > plan.step.seq) {
        state = isOver(attempt) ? endOf(attempt.group) : 'running';
      }
      const coming = own.find((each) => isOfTask(each) && each.group.seq > now);
      return {
        task,
        state: ended ? afterTheEnd(state) : state,
        isNew: fresh.includes(task.id),
        current: attempt !== undefined && isAround(attempt.group.path),
        position: (state === 'waiting' ? coming : attempt)?.first ?? null,
      };
    });

    const terminated =
      ended || past.some((each) => each.kind === 'terminate' && plannerOf(each.step) === planner);
    const subAgents = new Map<string, SubAgent>();
    for (const attempt of begun) {
      const worker = moments[attempt.first]?.task?.worker;
      if (worker?.kind !== 'agent') continue;
      const { description } = worker;
      const known = subAgents.get(description);
      const busy = known?.state === 'running' || !isOver(attempt);
      subAgents.set(description, {
        description,
        state: terminated ? 'terminated' : busy ? 'running' : 'idle',
        tasks: [...new Set(known?.tasks).add(attempt.group.name)],
      });
    }

    return {
      planner,
      within: plan.trail.filter(({ action }) => action.role === 'task').map(({ name }) => name),
      revision: plan.revision.number,
      tasks,
      subAgents: [...subAgents.values()],
      current: planner === '' || isAround(planner),
    };
  });
}

/** Such as "2 running, 1 idle". */
export function tallyOf(subAgents: SubAgent[]): string {
  return ['running', 'idle', 'terminated']
    .map((state) => ({ state, many: subAgents.filter((each) => each.state === state).length }))
    .flatMap(({ state, many }) => (many > 0 ? `${many} ${state}` : []))
    .join(', ');
}

function attemptsIn(moments: Moment[]): Map<StepPath, Attempt> {
  const attempts = new Map<StepPath, Attempt>();
  moments.forEach(({ trail }, position) => {
    for (const group of trail.filter(({ action }) => action.role === 'task')) {
      const first = attempts.get(group.path)?.first ?? position;
      attempts.set(group.path, { group, first, last: position });
    }
  });
  return attempts;
}

/** A closing review changes nothing, so what the revision before it brought stays marked. */
function freshIn(plans: MomentOf<'plan'>[], planner: StepPath): string[] {
  const revisions = plans.filter(({ step }) => plannerOf(step) === planner).map((p) => p.revision);
  const latest = revisions.find(({ number }) => number === revisions.at(-1)?.number);
  return latest ? [...latest.added, ...latest.replaced] : [];
}

function endOf(task: GroupStep): TaskProgress['state'] {
  if (task.ending === 'stopped') return 'stopped';
  return task.error ? 'failed' : 'done';
}

function afterTheEnd(state: TaskProgress['state']): TaskProgress['state'] {
  if (state === 'running') return 'stopped';
  return state === 'waiting' ? 'not run' : state;
}
