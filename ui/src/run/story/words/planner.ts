// The words for a planner's phases, plans and sub-agents.

import { count, plural } from '../../../kit/text/format';
import type { Moment, MomentOf } from '../moments';
import { told, type Narration } from '../narration';
import { changesOf } from '../revision';

/** A model call that belongs to a phase itself. Within a task, the planner is a sub-agent. */
export function narratePhase(phase: string, { task }: Moment): Narration {
  const [who, the] = task ? ['Sub-agent', `The sub-agent of “${task.id}”`] : ['Model', 'The model'];
  if (phase === 'plan') {
    const sentence = `${the} breaks the work into tasks, and says who does each and what it needs first.`;
    return told(`${who} writes a plan`, sentence, 'model');
  }
  if (phase === 'iterate') {
    const sentence = `${the} judges what the tasks yielded. It may reject results and add tasks.`;
    return told(`${who} reviews the results`, sentence, 'model');
  }
  const sentence = `${the} merges the accepted results into ${task ? 'that task’s result' : 'the answer'}.`;
  return told(task ? 'Sub-agent reports' : 'Model words the answer', sentence, 'host');
}

export function narratePlan({ step, revision }: MomentOf<'plan'>): Narration {
  if (step.action.tasks.length === 0) {
    const sentence = 'The plan has no task, so the planner goes straight to return.';
    return told('Host accepts the plan', sentence, 'model');
  }
  if (revision.first) {
    const sentence = `The host found no fault in the plan of ${count(step.action.tasks.length, 'task')}, and will start those that are ready, highest priority first.`;
    return told('Host accepts the plan', sentence, 'model');
  }
  if (changesOf(revision).length === 0) {
    const sentence =
      'The review left the plan as it was. With no task to do, the planner goes on to return.';
    return told('Host closes the plan', sentence, 'model');
  }
  const next =
    revision.added.length + revision.replaced.length > 0
      ? 'and the planner acts again'
      : 'but added no task, so the planner goes on to return';
  return told('Host revises the plan', `The review changed the plan, ${next}.`, 'model');
}

export function narrateHandover({ step, again }: MomentOf<'handover'>): Narration {
  if (again) {
    const sentence = `The plan gives “${step.name}” to a sub-agent that exists already, and remembers its earlier tasks.`;
    return told('Host reuses a sub-agent', sentence, 'model');
  }
  const sentence = `The plan gives “${step.name}” to a sub-agent: the same model, with a stack and tools of its own.`;
  return told('Host starts a sub-agent', sentence, 'model');
}

export function narrateTaskFailure({ step }: MomentOf<'task-failure'>): Narration {
  return step.ending === 'stopped'
    ? told('Host stops the task', `The whole run is stopping, and “${step.name}” with it.`, 'host')
    : told('Host fails the task', `“${step.name}” has no result, so what needs it cannot start.`);
}

export function narrateTermination({ step }: MomentOf<'terminate'>): Narration {
  const { length } = step.action.agents;
  const sentence = `No task is left, so the host terminates the planner’s ${count(length, 'sub-agent')}.`;
  return told(`Host ends the ${plural(length, 'sub-agent')}`, sentence, 'host');
}
