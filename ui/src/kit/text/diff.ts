// The lines that differ between two texts.

export interface DiffLine {
  /** A gap stands for unchanged lines that are left out. */
  kind: 'same' | 'removed' | 'added' | 'gap';
  text: string;
}

/** Above this many pairs of lines, matching them up would stall the page. */
const MOST_PAIRS = 1_000_000;

export function diffLines(before: string, after: string): DiffLine[] {
  const [old, now] = [linesOf(before), linesOf(after)];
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

/** By the longest common subsequence. */
function matchUp(old: string[], now: string[]): DiffLine[] {
  if (old.length * now.length > MOST_PAIRS) {
    return [...marked('removed', old), ...marked('added', now)];
  }
  const table = new Uint16Array((old.length + 1) * (now.length + 1));
  const cell = (i: number, j: number) => i * (now.length + 1) + j;
  /** How many lines `old` from `i` on and `now` from `j` on have in common. */
  const common = (i: number, j: number) => table[cell(i, j)] ?? 0;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      table[cell(i, j)] =
        old[i] === now[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
    }
  }

  const lines: DiffLine[] = [];
  let [i, j] = [0, 0];
  while (i < old.length && j < now.length) {
    const [was = '', is = ''] = [old[i], now[j]];
    const removes = common(i + 1, j) >= common(i, j + 1);
    const kind = was === is ? 'same' : removes ? 'removed' : 'added';
    lines.push({ kind, text: kind === 'added' ? is : was });
    if (kind !== 'added') i++;
    if (kind !== 'removed') j++;
  }
  return [...lines, ...marked('removed', old.slice(i)), ...marked('added', now.slice(j))];
}
