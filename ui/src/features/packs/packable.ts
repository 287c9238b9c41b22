import type { Overview } from '../../api/types';
import { figuresOf } from '../../run/models/figures';
import { bareName, isLocal, modelName } from '../../run/settings/address';
import { knownModels } from '../../run/settings/shortlist';
import { isWholePath } from './folder';

export interface Packable {
  spec: string;
  title: string;
  detail: string;
}

/** The local models that are on this computer: those downloaded, and the user's own files. */
export function packableIn(overview: Overview): Packable[] {
  return knownModels(overview).flatMap(({ spec }) => {
    const listed = overview.local_models.find((model) => model.spec === spec);
    const isHere = listed ? listed.ready : isLocal(spec) && isWholePath(bareName(spec));
    const detail = listed ? figuresOf(listed).join(' · ') : 'Your own file';
    return isHere ? { spec, title: modelName(spec, overview), detail } : [];
  });
}
