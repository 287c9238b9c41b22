// Reads a model's plan or review as it wrote it. The host may yet refuse it, so nothing is assumed.

import { byName, inline, itemsOf, objectIn } from '../../kit/text/json';

export interface Proposal {
  review: string;
  reject: string[];
  tasks: { id: string; worker: string; isTool: boolean }[];
}

/** `null` if the text is not shaped like one. */
export function proposalIn(text: string): Proposal | null {
  const { review, reject, tasks } = byName(objectIn(text));
  if (!Array.isArray(tasks) && typeof review !== 'string') return null;
  return {
    review: inline(review ?? ''),
    reject: itemsOf(reject).map(inline),
    tasks: itemsOf(tasks).map((task) => {
      const { id, tool, agent } = byName(task);
      return { id: inline(id ?? '?'), worker: inline(tool ?? agent ?? '?'), isTool: Boolean(tool) };
    }),
  };
}
