import type { Run } from '../../api/types';
import { stepOf, type Moment } from '../../story/moments';

/** A moment as the engine reports it, but for sealed reasoning, which is pages of ciphertext. */
export function rawOf(moment: Moment, run: Run): object {
  const step = stepOf(moment);
  if (!step) return moment.kind === 'prompt' ? run.setup : run.outcome;
  if (!step.reply?.sealed) return step;
  const sealed = { ...step.reply.sealed, parts: '(not shown)' };
  return { ...step, reply: { ...step.reply, sealed } };
}
