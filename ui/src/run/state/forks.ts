import type { ForkChange, ForkRequest, ModelAddress, Run, WhatIf } from '../../api/types';
import type { Moment } from '../story/moments';

/** Where a fork is to begin: at a moment, or else where the run stopped. */
export interface ForkPoint {
  run: Run;
  moment: Moment | null;
  whatIf?: WhatIf;
  model?: ModelAddress;
}

/** What a fork can have of its own. The rest is its parent's. */
export type Overrides = Partial<
  Pick<
    ForkRequest,
    'model' | 'max_passes' | 'token_budget' | 'temperature' | 'seed' | 'uses_current_scenario'
  >
>;

export interface ForkOrder extends Overrides {
  run: Run;
  change: ForkChange;
}
