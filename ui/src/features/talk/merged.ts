// Takes in the running order as it was saved, with what another tab has changed in it.

import type { TalkItem } from '../../api/types';
import { isSame } from '../../kit/text/same';

/** As in the engine, an item is known by its subject, and by how many before it have that too. */
export function counterpart<Other extends TalkItem>(
  item: TalkItem,
  own: TalkItem[],
  others: Other[],
): Other | undefined {
  const isTwin = ({ subject }: TalkItem) => isSame(subject, item.subject);
  return others.filter(isTwin)[own.filter(isTwin).indexOf(item)];
}

/**
 * For edits that were made while `sent` was being saved as `merged`. The next save merges them, from
 * the base given here. Words that the engine has put before those being typed are taken in now,
 * or it would join the two texts again at every save.
 */
export function catchUp<Item extends TalkItem & { key: number }>(
  typed: Item[],
  sent: Item[],
  merged: TalkItem[],
): { items: Item[]; base: Item[] } {
  const withTheirWords = (item: Item): Item => {
    const before = sent.find(({ key }) => key === item.key);
    const saved = before && counterpart(before, sent, merged);
    if (!saved) return item;
    const joined = (field: 'title' | 'notes') =>
      before[field] && saved[field].endsWith(before[field])
        ? saved[field].slice(0, -before[field].length) + item[field]
        : item[field];
    return { ...item, title: joined('title'), notes: joined('notes') };
  };
  return { items: typed.map(withTheirWords), base: sent.map(withTheirWords) };
}
