// How many tokens each model call took in, and how many of them it had been sent before.

import type { Step, Usage } from '../../../api/types';
import { number } from '../../../kit/text/format';
import { countLeading } from '../../../kit/text/halving';
import type { Moment, MomentOf } from '../../story/moments';
import { isScriptedStep, isSeated } from '../../story/sources';
import { plannerOf, type ModelStep } from '../../story/steps';
import { innermost } from '../../story/trail';

export const BYTES_PER_TOKEN = 4;

export interface Size {
  tokens: number;
  /** Whether it is worked out from the length of the text, and not counted by the model. */
  estimated: boolean;
}

export interface CallSize {
  position: number;
  moment: MomentOf<'model'>;
  /** `null` if unknown, as are the others. */
  input: Size | null;
  /** The part of the input that the call before it, on the same stack, had sent too. */
  resent: Size | null;
  output: number | null;
}

export function inputOf(step: ModelStep): Size | null {
  const counted = usageOf(step)?.input_tokens ?? null;
  if (counted !== null) return { tokens: counted, estimated: false };
  return step.action.bytes === null ? null : estimate(step.action.bytes);
}

export function estimate(bytes: number): Size {
  return { tokens: Math.round(bytes / BYTES_PER_TOKEN), estimated: true };
}

export function describeSize(size: Size | null): string {
  return size ? `${size.estimated ? 'about ' : ''}${number(size.tokens)}` : 'unknown';
}

/** The tab is drawn afresh at every model call, and a run can have thousands. */
const known = new WeakMap<Moment[], Map<string | null, CallSize[]>>();

/** The model calls of the bot, or of one sub-agent as `subAgentOf` names it. */
export function callSizes(moments: Moment[], agent: string | null): CallSize[] {
  const byAgent = known.get(moments) ?? new Map<string | null, CallSize[]>();
  const sizes = byAgent.get(agent) ?? measureCalls(moments, agent);
  known.set(moments, byAgent.set(agent, sizes));
  return sizes;
}

export function indexOfCall(calls: CallSize[], position: number): number {
  const index = countLeading(calls, (call) => call.position < position);
  return calls[index]?.position === position ? index : -1;
}

function measureCalls(moments: Moment[], agent: string | null): CallSize[] {
  const stacks = new Map<string, ModelStep[]>();
  return moments.flatMap((moment, position) => {
    if (moment.kind !== 'model' || subAgentOf(moment) !== agent) return [];
    const { step } = moment;
    const earlier = stacks.get(stackOf(moment)) ?? [];
    // A stack that was no shorter cannot be the beginning of this one.
    while ((earlier.at(-1)?.action.message_count ?? -1) >= step.action.message_count) earlier.pop();
    const before = earlier.at(-1);
    earlier.push(step);
    stacks.set(stackOf(moment), earlier);
    const output = usageOf(step)?.output_tokens ?? null;
    return { position, moment, input: inputOf(step), resent: resentIn(step, before), output };
  });
}

/** A planner gives every task with the same description to the same sub-agent. */
export function subAgentOf({ trail, task }: Moment): string | null {
  const imported = innermost(trail, 'agent');
  if (imported) return imported.path;
  const group = innermost(trail, 'task');
  if (!group || task?.worker.kind !== 'agent') return null;
  return `${plannerOf(group)} ${task.worker.description}`;
}

/** Each stage and voter of a workflow begins a new stack. Any other agent keeps one. */
function stackOf({ trail }: Moment): string {
  return trail[0]?.action.role === 'stage' ? (trail.at(-1)?.path ?? '') : '';
}

function resentIn(step: ModelStep, before: ModelStep | undefined): Size | null {
  // A trace may leave out the messages.
  if (step.action.message_count === 0) return null;
  if (!before) return { tokens: 0, estimated: false };
  const [now, then] = [inputOf(step), inputOf(before)];
  // After an edit, the stack need not begin with what was sent before.
  if (!now || !then || step.original_action) return null;
  if (!now.estimated && !then.estimated && step.name === before.name) {
    return { tokens: Math.min(now.tokens, then.tokens), estimated: false };
  }
  // A count and an estimate, or the counts of two tokenizers, cannot be subtracted.
  if (!step.action.bytes || before.action.bytes === null) return null;
  const share = Math.min(1, before.action.bytes / step.action.bytes);
  return { tokens: Math.round(share * now.tokens), estimated: true };
}

/** The counts of the model that really ran, even if the user then replaced its reply. */
export function usageOf(step: Step): Usage | undefined {
  if (step.skipped || isScriptedStep(step) || isSeated(step)) return undefined;
  return (step.original_output ?? step).reply?.usage;
}
