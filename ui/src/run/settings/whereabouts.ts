import type { ModelAddress } from '../../api/types';
import { bytes } from '../../kit/text/format';
import { baseUrlOf, isLocal, isYou, placeOf, type Directory } from './address';

/** A sentence on where a model runs, and what choosing it would set off. */
export function whereabouts(model: ModelAddress, directory: Directory): string {
  if (isYou(model.spec)) return 'You read what a model would, and write its replies.';
  if (isLocal(model.spec)) {
    const size = toDownload([model], directory);
    return `Runs inside Passlight.${size > 0 ? ` The first run downloads ${bytes(size)}.` : ''}`;
  }
  const url = baseUrlOf(model, directory.providers);
  const preset = directory.providers.find(({ base_url }) => base_url === url);
  const keyless = preset?.hosted && preset.key.place === 'none';
  return `Prompts go to ${placeOf(model, directory)}${keyless ? ', which has no key yet' : ''}.`;
}

/** The bytes that must be fetched before these models can run. */
export function toDownload(models: ModelAddress[], { local_models }: Directory): number {
  return local_models
    .filter(({ spec, ready }) => !ready && models.some((model) => model.spec === spec))
    .reduce((sum, model) => sum + Math.max(0, (model.download_bytes ?? 0) - model.disk_bytes), 0);
}
