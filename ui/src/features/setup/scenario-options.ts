import type { ScenarioInfo } from '../../api/types';

/** For a `Select`. Once the user has scenarios of their own, those stand apart. */
export function scenarioOptions(scenarios: ScenarioInfo[]) {
  const hasOwn = scenarios.some(({ folder }) => folder);
  return scenarios.map(({ id, title, folder }) => {
    // Two copies of one scenario have the same title at first.
    const hasTwin = scenarios.some((other) => other.id !== id && other.title === title);
    return {
      id,
      title: folder && hasTwin ? `${title} (${id})` : title,
      group: hasOwn ? (folder ? 'Your own' : 'Bundled') : undefined,
    };
  });
}
