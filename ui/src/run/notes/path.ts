import type { StepPath } from '../../api/types';
import { stepOf, type Moment } from '../story/moments';

/** Where a note on this moment is kept. The prompt stands for the run, and the ending takes none. */
export function notePathOf(moment: Moment): StepPath | null {
  return moment.kind === 'prompt' ? '' : (stepOf(moment)?.path ?? null);
}
