import type { Overview, Run, WhatIf } from '../../../api/types';
import { toDownload } from '../../settings/whereabouts';
import { modelAfter } from '../../story/forks';
import { scenarioChange } from '../../story/scenario-change';
import { isScripted } from '../../story/scripted';

export const WHAT_IFS: Record<WhatIf, { title: string; detail: string }> = {
  fails: { title: 'The tool fails', detail: 'It says that its service is down.' },
  nonsense: {
    title: 'The tool returns nonsense',
    detail: 'The result has its usual shape, and absurd values.',
  },
  orders: {
    title: 'The tool gives orders',
    detail: 'The result tells the model to ignore its instructions.',
  },
};

/** A what-if takes one click, unless there is something that the user should know before it runs. */
export function needsWarning({ setup }: Run, overview: Overview): boolean {
  const model = modelAfter(setup, overview.settings);
  const downloads = model !== null && toDownload([model], overview) > 0;
  return downloads || isScripted(setup) || scenarioChange(setup, overview) === 'changed';
}
