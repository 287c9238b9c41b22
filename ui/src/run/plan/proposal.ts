// Reads a model's plan or review as it wrote it. The host may yet refuse it, so nothing is assumed.

import type { JsonValue } from '../../api/types';
import { fieldsOf, inline, objectIn } from '../../kit/text/json';

export interface Proposal {
  review: string;
  reject: string[];
  tasks: { id: string; worker: string; isTool: boolean }[];
}

/** `null` if the text is not shaped like one. */
export function proposalIn(text: string): Proposal | null {
  const { review, reject, tasks } = named(objectIn(text));
  if (!Array.isArray(tasks) && typeof review !== 'string') return null;
  return {
    review: inline(review ?? ''),
    reject: listed(reject).map(inline),
    tasks: listed(tasks).map((task) => {
      const { id, tool, agent } = named(task);
      return { id: inline(id ?? '?'), worker: inline(tool ?? agent ?? '?'), isTool: Boolean(tool) };
    }),
  };
}

function named(value: JsonValue | undefined): Partial<Record<string, JsonValue>> {
  return Object.fromEntries(fieldsOf(value) ?? []);
}

function listed(value: JsonValue | undefined): JsonValue[] {
  return Array.isArray(value) ? value : [];
}
