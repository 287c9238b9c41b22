// The rows of a diff: what each is called, and which can be folded away.

import type { DiffRow, RunDiff, Step } from '../../api/types';
import { list } from '../../kit/text/format';

/** A run of rows that are alike is folded if it is longer than this. */
const MOST_UNFOLDED = 6;

const ASPECTS: Partial<Record<Step['action']['kind'], { input: string; output: string }>> = {
  model: { input: 'messages', output: 'reply' },
  tool: { input: 'arguments', output: 'result' },
  code: { input: 'code', output: 'output' },
  ask: { input: 'question', output: 'answer' },
  approve: { input: 'call', output: 'decision' },
};

/** The index of a row, or a stretch of rows that are alike. */
type Line = number | { from: number; length: number };

export function isAlike({ left, right, differs_in }: DiffRow): boolean {
  return left !== null && right !== null && differs_in.length === 0;
}

/** Once two runs have parted, every model call differs in its messages, and often in nothing else. */
export function repliesAlike({ left, differs_in }: DiffRow): boolean {
  return left?.action.kind === 'model' && differs_in.join() === 'input';
}

export function aspectsOf({ action }: Step): { input: string; output: string } {
  return ASPECTS[action.kind] ?? { input: 'content', output: 'outcome' };
}

export function describeRow(row: DiffRow): string {
  const { left, right, differs_in } = row;
  if (!left || !right) return `Only in ${left ? 'A' : 'B'}`;
  if (differs_in.length === 0) return 'Alike';
  if (repliesAlike(row)) return 'Different messages, same reply';
  return `Different ${list(differs_in.map((aspect) => aspectsOf(left)[aspect]))}`;
}

export function summarise({
  rows,
  first_divergence,
}: Pick<RunDiff, 'rows' | 'first_divergence'>): string {
  if (rows.length === 0) return 'Neither run has a step.';
  if (first_divergence === null) return 'The two runs are alike in every step.';
  if (first_divergence === 0) return 'The two runs differ from their first step.';
  const shared = first_divergence === 1 ? 'one step' : `${first_divergence} steps`;
  return `The two runs are alike for ${shared}, and then they part.`;
}

/** A long stretch keeps the rows at its ends. `unfolded` has the `from` of those that were opened. */
export function linesOf(rows: DiffRow[], unfolded: number[]): Line[] {
  const lines: Line[] = [];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    const alikeAt = (index: number) => rows[index] !== undefined && isAlike(rows[index]);
    while (alikeAt(start) && alikeAt(end)) end++;
    if (end - start > MOST_UNFOLDED && !unfolded.includes(start + 1)) {
      lines.push(start, { from: start + 1, length: end - start - 2 }, end - 1);
    } else {
      for (let index = start; index < end; index++) lines.push(index);
    }
  }
  return lines;
}
