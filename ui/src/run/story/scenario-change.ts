// What has become of a run's scenario since it ran.

import type { Overview, Setup } from '../../api/types';

/** A scenario with faults is `missing` too, since the overview leaves it out. */
type ScenarioChange = 'changed' | 'missing';

/** A run that does not say which version it ran is not known to differ. */
export function scenarioChange(
  { scenario, scenario_version }: Setup,
  { scenarios }: Pick<Overview, 'scenarios'>,
): ScenarioChange | null {
  if (scenario_version === null) return null;
  const now = scenarios.find(({ id }) => id === scenario);
  if (!now) return 'missing';
  return now.version === scenario_version ? null : 'changed';
}
