// A lane's state at one place in its run.

import type { Run, State } from '../../api/types';
import { stepOf, type Moment } from '../story/moments';

/** What the last step up to a position left, or else what the turn began with. */
export function stateAt(
  { setup, outcome }: Run,
  moments: Moment[],
  position: number,
): State | null {
  if (moments[position]?.kind === 'end' && outcome.state) return outcome.state;
  const changed = moments.findLast((moment, at) => at <= position && stepOf(moment)?.state);
  return (changed && stepOf(changed)?.state) ?? setup.state ?? null;
}

export function hasState({ setup, outcome }: Run): boolean {
  return Boolean(setup.state ?? outcome.state);
}
