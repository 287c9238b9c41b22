// Which models the user has, and the changes to the settings that add, use and remove one.

import { abilitiesOf } from '../../api/abilities';
import type { ModelAddress, Overview, Settings } from '../../api/types';
import { addressOf, distinct, idOf, isYou } from './address';

type Stock = Pick<Overview, 'settings' | 'local_models'>;

/** The models that the next comparison runs on, each of them once. */
export function modelsInUse(settings: Settings): ModelAddress[] {
  const shared = addressOf(settings);
  const own = settings.lanes
    .filter(({ bot }) => abilitiesOf(bot).needs_model)
    .map(({ model }) => model ?? shared);
  return distinct(own.length > 0 ? own : [shared]);
}

/** The models that the settings name, for the comparison or for a lane. */
export function chosenModels(settings: Settings): ModelAddress[] {
  return distinct([addressOf(settings), ...modelsInUse(settings)]);
}

/** Everything that a picker offers. A chosen model is there even if it was never added. */
export function knownModels({ settings, local_models }: Stock): ModelAddress[] {
  const local = local_models.map(({ spec }) => ({ spec, base_url: null }));
  return distinct([...settings.shortlist, ...local, ...chosenModels(settings)]);
}

export function includes(models: ModelAddress[], model: ModelAddress): boolean {
  return models.some((other) => idOf(other) === idOf(model));
}

/** The catalogue and downloads from the hub are listed by the engine, and need no entry. */
export function adding({ settings, local_models }: Stock, ...models: ModelAddress[]): Settings {
  const unlisted = models.filter(
    (model) =>
      !isYou(model.spec) &&
      !local_models.some(({ spec, kind }) => spec === model.spec && kind !== 'file'),
  );
  return { ...settings, shortlist: distinct([...settings.shortlist, ...unlisted]) };
}

/** The model that it replaces stays in the pickers. */
export function using(stock: Stock, model: ModelAddress): Settings {
  const settings = adding(stock, addressOf(stock.settings), model);
  return { ...settings, model: model.spec, base_url: model.base_url };
}

export function removing({ settings }: Stock, model: ModelAddress): Settings {
  return { ...settings, shortlist: settings.shortlist.filter((kept) => !includes([model], kept)) };
}
