import type { Run, Step } from '../api/types';
import { narrate } from '../story/narrate';
import { momentsOf } from '../story/tell';

/** Each moment as "label (who decided)". */
export function story(run: Run, steps: Step[]): string[] {
  return momentsOf(run, steps)
    .map((moment) => narrate(moment, run))
    .map(({ label, decidedBy }) => (decidedBy ? `${label} (${decidedBy})` : label));
}
