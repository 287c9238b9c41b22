// Which headings stand above a card, so that it is clear where it belongs.

import type { Setup, StepPath } from '../../api/types';
import { isImported, isUntimed } from '../story/imported';
import { strandOf, type Moment } from '../story/moments';
import { isScripted } from '../story/scripted';
import { isMeasured } from '../story/sources';
import type { GroupStep } from '../story/steps';
import { isStrand, type Trail } from '../story/trail';

/** Deeper cards would be too narrow to read. Their headings still say where they are. */
const MOST_RULES = 2;

interface Headings {
  /** The stage, phase or pass at the top, where it begins. */
  section: GroupStep | null;
  /** The groups inside that one, whenever they differ from those of the card above. */
  inner: Trail;
}

export function headingsOf(moment: Moment, above: Moment | undefined): Headings {
  const [section = null, ...inner] = moment.trail;
  const isAroundAbove = (group?: GroupStep | null) =>
    above?.trail.some(({ path }) => path === group?.path) ?? false;
  const goesOn =
    above && isAroundAbove(inner.at(-1)) && strandOf(above)?.path === strandOf(moment)?.path;
  return { section: isAroundAbove(section) ? null : section, inner: goesOn ? [] : inner };
}

/** How many rules run down beside a card: one for each voter, task or try that it is in. */
export function rulesOf({ trail }: Moment): number {
  const ruled = trail.filter((group) => isStrand(group) || group.action.role === 'try');
  return Math.min(MOST_RULES, ruled.length);
}

/** The paths of the sections whose time means something: a replayed or scripted step takes none. */
export function timedGroups(moments: Moment[], setup: Setup): Set<StepPath> {
  const timed = new Set<StepPath>();
  for (const moment of isScripted(setup) ? [] : moments) {
    const [section] = moment.trail;
    const works = moment.kind === 'model' || moment.kind === 'tool' || moment.kind === 'code';
    if (section && works && isMeasured(moment.step)) timed.add(section.path);
  }
  // The sum of a pass is unknown if its model call's time is.
  for (const moment of isImported(setup) ? moments : []) {
    if (moment.kind === 'model' && isUntimed(moment.step))
      timed.delete(moment.trail[0]?.path ?? '');
  }
  return timed;
}
