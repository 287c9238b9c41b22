// The moments that the cursor visits.

import type { Author, Decision, Link, Step, StepPath, Task } from '../../api/types';
import type { Revision } from './revision';
import { hasYourOutput } from './sources';
import type {
  ApproveStep,
  AskStep,
  CodeStep,
  DecideStep,
  DisputeStep,
  GroupStep,
  HostStep,
  ModelStep,
  PlanStep,
  RecallStep,
  SpanStep,
  TerminateStep,
  ToolStep,
  UserStep,
} from './steps';
import { isStrand, type Trail } from './trail';

/** A link, with the tool that it leads back to and that tool's position in the lane. */
type PlacedLink = Link & { tool: string; position: number };

export interface Place {
  key: string;
  /** The groups that it belongs to. */
  trail: Trail;
  /** The innermost task that it works on, as the plan had it then. */
  task: Task | null;
  /** Whether the reply that led to it was written by the user, and not by a model. */
  followsYourReply: boolean;
}

/** The log has no step for the prompt or for the ending, but the story needs both. */
export type Moment = Place &
  (
    | { kind: 'prompt' }
    | { kind: 'model'; step: ModelStep }
    /** A request that the server turned down for its form. No model saw it, and nothing failed. */
    | { kind: 'fallback'; step: ModelStep }
    | {
        kind: 'tool';
        step: ToolStep;
        /** Whether the card just above it spells out the same call. */
        onlyCall: boolean;
        /** Whether the model's code called it. */
        inCode: boolean;
        /** Whether a `delegate` moment has told how it began. */
        hasBegun: boolean;
        links: PlacedLink[];
        /** What the user said, if the call needed approval. */
        decision: Decision | null;
      }
    /** A code step is two moments, its start and its output, with the tools that it called between. */
    | { kind: 'code' | 'output'; step: CodeStep }
    | { kind: 'host'; step: HostStep }
    | { kind: 'ask'; step: AskStep }
    | { kind: 'approve'; step: ApproveStep; decision: Decision | null }
    | { kind: 'decide'; step: DecideStep }
    /** The reply claims what the lane's state does not hold. */
    | { kind: 'dispute'; step: DisputeStep }
    | { kind: 'recall'; step: RecallStep }
    | { kind: 'plan'; step: PlanStep; revision: Revision }
    /** A sub-agent gets a task. `again` if it has had one before. */
    | { kind: 'handover'; step: GroupStep; again: boolean }
    /** A task fails for a reason that none of its steps shows. */
    | { kind: 'task-failure'; step: GroupStep }
    | { kind: 'terminate'; step: TerminateStep }
    | { kind: 'skip'; step: GroupStep }
    /** The user of an imported run speaks again. */
    | { kind: 'user'; step: UserStep }
    /** A span of a trace that is neither a model call nor a tool call. */
    | { kind: 'span'; step: SpanStep }
    /** An imported call that has steps inside it begins. Its `tool` moment follows those. */
    | { kind: 'delegate'; step: ToolStep; toAgent: boolean }
    | { kind: 'end'; lastReply: ModelStep | null }
  );

export type MomentOf<Kind> = Moment & { kind: Kind };

const AUTHORS: Record<Moment['kind'], Author> = {
  prompt: 'you',
  model: 'model',
  fallback: 'host',
  tool: 'tool',
  code: 'host',
  output: 'tool',
  host: 'host',
  ask: 'you',
  approve: 'you',
  decide: 'host',
  dispute: 'host',
  recall: 'host',
  plan: 'host',
  handover: 'host',
  'task-failure': 'host',
  terminate: 'host',
  skip: 'host',
  user: 'you',
  span: 'host',
  delegate: 'host',
  end: 'host',
};

/** Who really wrote it. The user can stand in for a model, a tool or the code. */
export function authorOf(moment: Moment): Author {
  const { kind } = moment;
  const hasOutput = kind === 'model' || kind === 'tool' || kind === 'output';
  return hasOutput && hasYourOutput(moment.step) ? 'you' : usualAuthorOf(moment);
}

/** Whose part it is in the design, whoever played that part. */
export function usualAuthorOf(moment: Moment): Author {
  return AUTHORS[moment.kind];
}

export function stepOf(moment: Moment): Step | null {
  return 'step' in moment ? moment.step : null;
}

export function hasFailed(moment: Moment): boolean {
  if (!stepOf(moment)?.error) return false;
  // The error of code or of a task is told where it ends, not where it begins.
  return !['fallback', 'code', 'handover', 'delegate'].includes(moment.kind);
}

/** Whether it happens within a run of the model's code. */
export function isNested(moment: Moment): boolean {
  return moment.kind === 'output' || (moment.kind === 'tool' && moment.inCode);
}

/** The innermost voter, task or sub-agent that it belongs to. */
export function strandOf({ trail }: Moment): GroupStep | undefined {
  return trail.findLast(isStrand);
}

/** Where each step is told, by its path. A group is told where it begins, and so is the run. */
export function positionsByPath(moments: Moment[]): Map<StepPath, number> {
  const positions = new Map<StepPath, number>([['', 0]]);
  moments.forEach((moment, position) => {
    for (const { path } of moment.trail) if (!positions.has(path)) positions.set(path, position);
    const path = stepOf(moment)?.path;
    // Of a step's two moments, the one that tells how it failed matters more.
    if (path === moment.key || (path && hasFailed(moment))) positions.set(path, position);
  });
  return positions;
}
