import type { Hash, Run, Setup } from '../../api/types';
import { stepOf, type Moment } from '../story/moments';

/** A moment as the engine reports it, but for sealed reasoning, which is pages of ciphertext. */
export function rawOf(moment: Moment, run: Run): object {
  const step = stepOf(moment);
  if (!step) return moment.kind === 'prompt' ? run.setup : run.outcome;
  if (!step.reply?.sealed) return step;
  const sealed = { ...step.reply.sealed, parts: '(not shown)' };
  return { ...step, reply: { ...step.reply, sealed } };
}

/** The blobs with what a trace itself says of a moment. The prompt and the ending stand for the run. */
export function recordsOf(moment: Moment, { imported }: Setup): Hash[] {
  const step = stepOf(moment);
  if (!step) return imported?.raw ?? [];
  // An agent has no moment of its own, so its records go with those of its model calls.
  const agent = moment.kind === 'model' ? moment.trail.at(-2) : undefined;
  const ofAgent = agent?.action.role === 'agent' ? agent.foreign?.raw : undefined;
  return [...(step.foreign?.raw ?? []), ...(ofAgent ?? [])];
}
