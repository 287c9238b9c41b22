// The lines that differ between two texts.

import { diffArrays } from 'diff';

export interface DiffLine {
  /** A gap stands for unchanged lines that are left out. */
  kind: 'same' | 'removed' | 'added' | 'gap';
  text: string;
}

/** Past either of these, matching lines up would stall the page. */
const LIMITS = { maxEditLength: 2000, timeout: 250 };

export function diffLines(before: string, after: string): DiffLine[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  // What the two begin and end with stays unchanged, even if the rest is past the limits.
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [
    ...marked('same', old.slice(0, head)),
    ...matchUp(old.slice(head, old.length - tail), now.slice(head, now.length - tail)),
    ...marked('same', old.slice(old.length - tail)),
  ];
}

/** Keeps only the changes, and `context` lines on either side of each. */
export function aroundChanges(lines: DiffLine[], context: number): DiffLine[] {
  const isNear = (index: number) =>
    lines.slice(Math.max(0, index - context), index + context + 1).some(isChange);
  return lines.flatMap((line, index): DiffLine[] => {
    if (isNear(index)) return [line];
    const isBetween = index > 0 && isNear(index - 1) && lines.findLastIndex(isChange) > index;
    return isBetween ? [{ kind: 'gap', text: '' }] : [];
  });
}

function isChange({ kind }: DiffLine): boolean {
  return kind !== 'same';
}

function linesOf(text: string): string[] {
  return text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
}

function marked(kind: DiffLine['kind'], texts: string[]): DiffLine[] {
  return texts.map((text) => ({ kind, text }));
}

function matchUp(old: string[], now: string[]): DiffLine[] {
  const changes = diffArrays(old, now, LIMITS);
  if (!changes) return [...marked('removed', old), ...marked('added', now)];
  return changes.flatMap(({ added, removed, value }) =>
    marked(added ? 'added' : removed ? 'removed' : 'same', value),
  );
}
