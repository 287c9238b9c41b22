// A run and its forks, as a tree.

import type { Run } from '../../../api/types';

interface Relative {
  run: Run;
  /** How many of its ancestors are above it in the tree. */
  depth: number;
}

/** Each run after its parent, oldest first. One whose parent was deleted begins a tree of its own. */
export function treeOf(family: Run[]): Relative[] {
  const withForks = (run: Run, depth: number): Relative[] => [
    { run, depth },
    ...family
      .filter(({ setup }) => setup.parent?.run === run.id)
      .flatMap((fork) => withForks(fork, depth + 1)),
  ];
  return family.filter((run) => !parentIn(family, run)).flatMap((run) => withForks(run, 0));
}

export function parentIn(family: Run[], { setup }: Run): Run | undefined {
  return family.find(({ id }) => id === setup.parent?.run);
}
