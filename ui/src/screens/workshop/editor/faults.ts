import type { ScenarioFault } from '../../../api/types';

export function placeOf({ file, line }: ScenarioFault): string {
  return line === null ? file : `${file}, line ${line}`;
}
