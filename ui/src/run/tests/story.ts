import type { Run, Step } from '../../api/types';
import { momentsOf } from '../story/tell';
import { narrate } from '../story/words/narrate';

/** Each moment as "label (who decided)". */
export function story(run: Run, steps: Step[]): string[] {
  return momentsOf(run, steps)
    .map((moment) => narrate(moment, run))
    .map(({ label, decidedBy }) => (decidedBy ? `${label} (${decidedBy})` : label));
}
