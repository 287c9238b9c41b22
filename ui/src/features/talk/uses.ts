import type { Problem, Talk, TalkItem } from '../../api/types';
import { count, list } from '../../kit/text/format';

const MOST_NAMED = 3;

/** What the talk would lose with those comparisons and that set of trials. `null` if nothing. */
export function warningAbout(talk: Talk, comparisons: string[], set?: string): Problem | null {
  const going = new Set(comparisons);
  const isLost = ({ subject }: TalkItem) =>
    subject.kind === 'comparison'
      ? going.has(subject.comparison)
      : subject.kind === 'trials' && subject.set === set;

  const items = talk.items.flatMap((item, index) =>
    isLost(item) ? `item ${index + 1} (“${item.title}”)` : [],
  );
  const pinned = talk.rehearsals.filter((id) => going.has(id)).length;
  const uses = items.length > MOST_NAMED ? [count(items.length, 'item')] : items;
  if (pinned > 0) uses.push(count(pinned, 'pinned rehearsal'));
  if (uses.length === 0) return null;
  return {
    cause: `Your talk uses this: ${list(uses)}.`,
    remedy: 'What you delete can no longer be shown there.',
  };
}
