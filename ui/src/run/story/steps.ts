// Steps by their kind, and their places in the program.

import type { Action, Step, StepPath } from '../../api/types';

type StepOf<Kind> = Step & { action: Extract<Action, { kind: Kind }> };
export type GroupStep = StepOf<'group'>;
export type ModelStep = StepOf<'model'>;
export type ToolStep = StepOf<'tool'>;
export type CodeStep = StepOf<'code'>;
export type AskStep = StepOf<'ask'>;
export type HostStep = StepOf<'host'>;
export type DecideStep = StepOf<'decide'>;
export type DisputeStep = StepOf<'dispute'>;
export type ApproveStep = StepOf<'approve'>;
export type RecallStep = StepOf<'recall'>;
export type PlanStep = StepOf<'plan'>;
export type TerminateStep = StepOf<'terminate'>;
export type UserStep = StepOf<'user'>;
export type SpanStep = StepOf<'span'>;

export function is<Kind extends Action['kind']>(
  step: Step | undefined,
  kind: Kind,
): step is StepOf<Kind> {
  return step?.action.kind === kind;
}

/** The run itself has the empty path. */
export function parentOf(path: StepPath): StepPath {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** A path and those of the steps around it, innermost first. */
export function outwardFrom(path: StepPath): StepPath[] {
  const paths = [];
  for (let outer = path; outer; outer = parentOf(outer)) paths.push(outer);
  return paths;
}

/** A planner is known by the path that holds its phases. This takes a step of one of those phases. */
export function plannerOf(step: Step): StepPath {
  return parentOf(parentOf(step.path));
}
