import { stepOf, type Moment } from '../../story/moments';
import { sourced } from '../../values/results';

/** Where a step's content came from, if that could be mistaken. */
export function tagOf(moment: Moment): string | undefined {
  if (moment.kind === 'tool') {
    const { source } = sourced(moment.step.result);
    if (source) return source.live ? 'Live data' : 'Sample data';
  }
  return stepOf(moment)?.source === 'scripted' ? 'Scripted' : undefined;
}
