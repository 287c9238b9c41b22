import type { Call } from '../../api/call';
import type { Comparison, Run, RunDiff, StepPath } from '../../api/types';
import { Lane } from '../../run/state/lane.svelte';
import { stepOf, type Moment } from '../../run/story/moments';

/** One of the two runs, told as in its own lane. */
export interface Side {
  letter: 'A' | 'B';
  comparison: Comparison;
  lane: Lane;
  /** By the step's path. Code has two: its start and its output. */
  moments: Map<StepPath, Moment[]>;
}

export interface Diffed {
  diff: RunDiff;
  left: Side;
  right: Side;
}

export async function loadDiff(call: Call, left: string, right: string): Promise<Diffed> {
  const diff = await call({ command: 'diff', left, right });
  const [a, b] = await Promise.all([
    loadSide(call, 'A', diff.left),
    loadSide(call, 'B', diff.right),
  ]);
  return { diff, left: a, right: b };
}

/** A diff leaves out passes and stages, without which a step could not be told. */
async function loadSide(call: Call, letter: Side['letter'], run: Run): Promise<Side> {
  const { comparison, steps, findings } = await call({
    command: 'open',
    comparison: run.comparison,
  });
  const place = comparison.runs.findIndex(({ id }) => id === run.id);
  const lane = new Lane(run, steps[place] ?? [], { findings: findings[place] });
  const moments = new Map<StepPath, Moment[]>();
  for (const moment of lane.moments) {
    const path = stepOf(moment)?.path;
    if (path) moments.set(path, [...(moments.get(path) ?? []), moment]);
  }
  return { letter, comparison, lane, moments };
}
