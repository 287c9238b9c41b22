// The diagram as a file that needs nothing else.

import { refuse } from '../../../api/problem';
import type { OpenComparison, Overview, Run } from '../../../api/types';
import { svgFile } from '../../../kit/drawing/svg-file';
import { wrap } from '../../../kit/drawing/wrap';
import { modelNames } from '../../story/differences';
import { isImported } from '../../story/imported';
import { momentsOf } from '../../story/tell';
import { runTitles } from '../../story/titles';
import { bandOf } from './layout';
import Sheet from './Sheet.svelte';

export interface Wanted {
  run: string;
  /** That of the last moment to draw. */
  position: number;
  /** A bot's lane is called after the lanes beside it, which a masked copy lacks. */
  laneTitle: string;
}

/** Texts are cut here, and a key that is cut is no longer recognised. So `masked` is the source. */
export function sequenceFile(masked: OpenComparison, wanted: Wanted, overview: Overview) {
  const { comparison, steps } = masked;
  const at = comparison.runs.findIndex(({ id }) => id === wanted.run);
  const run = comparison.runs[at] ?? refuse('That run is gone.', 'Open it again from the Library.');
  const moments = momentsOf(run, steps[at] ?? []).slice(0, wanted.position + 1);
  const bands = moments.map((moment, index) => bandOf(moment, moments[index - 1], run));

  const ofTrace = isImported(run.setup);
  const lane = ofTrace ? runTitles([run], overview.bots) : [wanted.laneTitle];
  const heading = [...lane, ...modelNames([run], overview), comparison.title];
  const [title = ''] = wrap(heading.filter(Boolean).join(' · '), 95, 1);
  const text = svgFile(Sheet, { title, bands, user: ofTrace ? 'User' : 'You' });
  return { name: fileName(run), text };
}

function fileName({ setup }: Run): string {
  const name = setup.imported?.format ?? `${setup.scenario || 'continued'}-${setup.bot}`;
  return `${name.replace(/[^\w-]/g, '_')}-sequence.svg`;
}
