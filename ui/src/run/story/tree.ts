// A run's steps as a tree, so that telling a long run needs few look-ups by path.

import type { Step, StepPath } from '../../api/types';
import type { Moment } from './moments';
import { is, parentOf, type ModelStep } from './steps';
import type { Trail } from './trail';

export class Branch {
  /** The run itself has none. */
  step: Step | undefined;
  /** The last step inside it, or else its own. */
  last: Step | undefined;
  holdsModel = false;

  // The rest is noted as the run is told.
  /** What the steps inside it share, if it is a group around them. */
  trail: Trail | undefined;
  /** The latest moment directly inside it. */
  latest: Moment | undefined;
  /** The latest model call in it, apart from those of its tasks. */
  reply: ModelStep | undefined;
  /** Where a tool's result is told. */
  position: number | undefined;

  constructor(readonly outer: Branch | null) {}
}

export class Tree {
  readonly run = new Branch(null);
  readonly #branches = new Map<StepPath, Branch>([['', this.run]]);

  /** Steps are added in the order in which they began. */
  add(step: Step): Branch {
    const branch = this.at(step.path);
    branch.step = step;
    for (let around: Branch | null = branch; around; around = around.outer) {
      around.last = step;
      around.holdsModel ||= is(step, 'model');
    }
    return branch;
  }

  at(path: StepPath): Branch {
    const known = this.#branches.get(path);
    if (known) return known;
    const branch = new Branch(this.at(parentOf(path)));
    this.#branches.set(path, branch);
    return branch;
  }
}
