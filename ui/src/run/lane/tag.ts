import { stepOf, type Moment } from '../story/moments';
import { sourcedIn } from '../story/result-source';
import { hasYourOutput, sourceTag } from '../story/sources';

/** Where a step's content came from, if that could be mistaken. */
export function tagOf(moment: Moment): string | undefined {
  const step = stepOf(moment);
  if (!step) return undefined;
  const tag = sourceTag(step);
  // A result of the user's own is no data from anywhere, whatever it says of itself.
  const data = moment.kind === 'tool' && !hasYourOutput(step) && sourcedIn(step).source;
  if (!data) return tag;
  if (!tag) return data.live ? 'Live data' : 'Sample data';
  return data.live ? tag : `${tag} · sample data`;
}
