// The words for a comparison whose lanes differ in more than the bot.

import type { Difference, Run, Setup } from '../api/types';
import { addressOf, isLocal, modelName, placeOf, type Directory } from '../models/address';
import { list } from '../text/format';

export function describeDifferences(differences: Difference[]): string {
  return `These lanes differ in ${list(differences)} too, not only in design.`;
}

/** A lane's own value of each thing that differs. */
export function ownValues(setup: Setup, differences: Difference[], directory: Directory): string[] {
  const temperature = setup.temperature ?? (isLocal(setup.model) ? 0 : null);
  const values: Record<Difference, string> = {
    model: modelName(setup.model, directory),
    server: `on ${placeOf(addressOf(setup), directory)}`,
    temperature: temperature === null ? 'default temperature' : `temperature ${temperature}`,
    seed: setup.seed === null ? 'no seed' : `seed ${setup.seed}`,
  };
  return differences.map((difference) => values[difference]);
}

/** The names of the lanes' models, each of them once. */
export function modelNames(runs: Run[], directory: Directory): string[] {
  return [...new Set(runs.map(({ setup }) => modelName(setup.model, directory)))];
}
