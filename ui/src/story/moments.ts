// Turns a run's steps into the moments that the cursor visits.

import type { Action, Author, Run, Step, StepPath } from '../api/types';

type StepOf<Kind> = Step & { action: Extract<Action, { kind: Kind }> };
export type GroupStep = StepOf<'group'>;
export type ModelStep = StepOf<'model'>;
export type ToolStep = StepOf<'tool'>;

/** The log has no step for the prompt or for the ending, but the story needs both. */
export type Moment = {
  key: string;
  /** The pass or stage that it belongs to. */
  group: GroupStep | null;
} & (
  | { kind: 'ask' }
  | { kind: 'model'; step: ModelStep }
  /** A request that the server turned down for its form. No model saw it, and nothing failed. */
  | { kind: 'fallback'; step: ModelStep }
  | {
      kind: 'tool';
      step: ToolStep;
      /** Whether it is the one call that the step before it asked for. */
      onlyCall: boolean;
    }
  | { kind: 'skip'; step: GroupStep }
  | { kind: 'end' }
);

const AUTHORS: Record<Moment['kind'], Author> = {
  ask: 'you',
  model: 'model',
  fallback: 'host',
  tool: 'tool',
  skip: 'host',
  end: 'host',
};

export function authorOf(moment: Moment): Author {
  return AUTHORS[moment.kind];
}

export function stepOf(moment: Moment): Step | null {
  return 'step' in moment ? moment.step : null;
}

export function hasFailed(moment: Moment): boolean {
  return moment.kind !== 'fallback' && Boolean(stepOf(moment)?.error);
}

export function momentsOf(run: Run, steps: Step[]): Moment[] {
  const groups = new Map<StepPath, GroupStep>();
  const groupsWithSteps = new Set(steps.map((step) => parentOf(step.path)));
  const moments: Moment[] = [{ kind: 'ask', key: 'ask', group: null }];

  for (const step of steps.toSorted((a, b) => a.seq - b.seq)) {
    const key = step.path;
    const group = groups.get(parentOf(key)) ?? null;
    if (is(step, 'model')) {
      moments.push({ kind: step.turned_down ? 'fallback' : 'model', key, group, step });
    }
    if (is(step, 'tool')) {
      const before = moments.at(-1);
      const onlyCall = before?.kind === 'model' && before.step.reply?.tool_calls.length === 1;
      moments.push({ kind: 'tool', key, group, step, onlyCall });
    }
    if (is(step, 'group')) {
      groups.set(key, step);
      const skipped = !groupsWithSteps.has(key) && step.notes.length > 0;
      if (skipped) moments.push({ kind: 'skip', key, group: step, step });
    }
  }

  if (run.outcome.status !== 'running') moments.push({ kind: 'end', key: 'end', group: null });
  return moments;
}

function is<Kind extends Action['kind']>(step: Step, kind: Kind): step is StepOf<Kind> {
  return step.action.kind === kind;
}

function parentOf(path: StepPath): StepPath {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
