// Turns a run's steps into the moments that the cursor visits.

import type { Action, Author, Link, Run, Step, StepPath } from '../api/types';

type StepOf<Kind> = Step & { action: Extract<Action, { kind: Kind }> };
export type GroupStep = StepOf<'group'>;
export type ModelStep = StepOf<'model'>;
export type ToolStep = StepOf<'tool'>;
export type CodeStep = StepOf<'code'>;
export type AskStep = StepOf<'ask'>;
export type HostStep = StepOf<'host'>;

/** A link, with the tool that it leads back to and that tool's position in the lane. */
export type PlacedLink = Link & { tool: string; position: number };

/** The log has no step for the prompt or for the ending, but the story needs both. */
export type Moment = {
  key: string;
  /** The pass or stage that it belongs to. */
  group: GroupStep | null;
} & (
  | { kind: 'prompt' }
  | { kind: 'model'; step: ModelStep }
  /** A request that the server turned down for its form. No model saw it, and nothing failed. */
  | { kind: 'fallback'; step: ModelStep }
  | {
      kind: 'tool';
      step: ToolStep;
      /** Whether it is the one call that the step before it asked for. */
      onlyCall: boolean;
      /** Whether the model's code called it. */
      inCode: boolean;
      links: PlacedLink[];
    }
  /** A code step is two moments, its start and its output, with the tools that it called between. */
  | { kind: 'code' | 'output'; step: CodeStep }
  | { kind: 'host'; step: HostStep }
  | { kind: 'ask'; step: AskStep }
  | { kind: 'skip'; step: GroupStep }
  | { kind: 'end' }
);

const AUTHORS: Record<Moment['kind'], Author> = {
  prompt: 'you',
  model: 'model',
  fallback: 'host',
  tool: 'tool',
  code: 'host',
  output: 'tool',
  host: 'host',
  ask: 'you',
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
  return moment.kind !== 'fallback' && moment.kind !== 'code' && Boolean(stepOf(moment)?.error);
}

/** Whether it happens within a run of the model's code. */
export function isNested(moment: Moment): boolean {
  return moment.kind === 'output' || (moment.kind === 'tool' && moment.inCode);
}

export function momentsOf(run: Run, steps: Step[]): Moment[] {
  const groups = new Map<StepPath, GroupStep>();
  const groupsWithSteps = new Set(steps.map((step) => parentOf(step.path)));
  const codePaths = new Set(steps.filter((step) => is(step, 'code')).map(({ path }) => path));
  const moments: Moment[] = [{ kind: 'prompt', key: 'prompt', group: null }];
  const tools = new Map<StepPath, { tool: string; position: number }>();
  /** The output of code that has ended. It is held back until the steps inside the code are told. */
  const heldBack: Moment[] = [];

  for (const step of steps.toSorted((a, b) => a.seq - b.seq)) {
    const key = step.path;
    const inCode = codePaths.has(parentOf(key));
    const group = groups.get(parentOf(inCode ? parentOf(key) : key)) ?? null;
    if (!inCode) moments.push(...heldBack.splice(0));

    if (is(step, 'model')) {
      moments.push({ kind: step.turned_down ? 'fallback' : 'model', key, group, step });
    }
    if (is(step, 'tool')) {
      const before = moments.at(-1);
      const onlyCall = before?.kind === 'model' && before.step.reply?.tool_calls.length === 1;
      const links = step.action.links.flatMap((link) => {
        const source = tools.get(link.from);
        return source ? { ...link, ...source } : [];
      });
      tools.set(key, { tool: step.name, position: moments.length });
      moments.push({ kind: 'tool', key, group, step, onlyCall, inCode, links });
    }
    if (is(step, 'code')) {
      moments.push({ kind: 'code', key, group, step });
      if (step.duration_ms !== null)
        heldBack.push({ kind: 'output', key: `${key} output`, group, step });
    }
    if (is(step, 'host')) moments.push({ kind: 'host', key, group, step });
    if (is(step, 'ask')) moments.push({ kind: 'ask', key, group, step });
    if (is(step, 'group')) {
      groups.set(key, step);
      const skipped = !groupsWithSteps.has(key) && step.notes.length > 0;
      if (skipped) moments.push({ kind: 'skip', key, group: step, step });
    }
  }

  moments.push(...heldBack);
  if (run.outcome.status !== 'running') moments.push({ kind: 'end', key: 'end', group: null });
  return moments;
}

function is<Kind extends Action['kind']>(step: Step, kind: Kind): step is StepOf<Kind> {
  return step.action.kind === kind;
}

function parentOf(path: StepPath): StepPath {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
