// Where a number had appeared before a step used it. This is matching, and proves nothing.

import type { Run } from '../../api/types';
import { stepOf, strandOf, type Moment } from '../story/moments';
import { likeness, type Figure, type Likeness } from './numbers';
import { passageOf, type Passage } from './passages';

const AROUND = 36;
const CLOSEST_FIRST: Likeness[] = ['same', 'percent', 'rounded'];

interface Story {
  run: Run;
  moments: Moment[];
}

export interface Match {
  passage: Passage;
  figure: Figure;
  likeness: Likeness;
}

export type PlacedMatch = Match & { run: Run; position: number };

/**
 * The closest come first, and of those the earliest.
 * `turns` are a lane's runs, up to the one that `moment` is in.
 * Of each, only the prompt and the latest moments are read, as many as `reach` says.
 */
export function matchesOf(
  figure: Figure,
  moment: Moment,
  turns: Story[],
  reach = Infinity,
): PlacedMatch[] {
  const matches: PlacedMatch[] = [];
  const own = turns.at(-1);
  const remembered = own?.run.setup.switches.memory === 'off' ? [own] : turns;
  for (const story of remembered) {
    const { run, moments } = story;
    const end = story === own ? positionIn(moments, moment) : moments.length;
    for (let position = 0; position < end; position = Math.max(position + 1, end - reach)) {
      const earlier = moments[position];
      const passage = earlier && passageOf(earlier, run);
      const match = passage && matchIn(passage, figure);
      if (match && hadEnded(earlier, moment)) matches.push({ ...match, run, position });
    }
  }
  return matches.sort(byCloseness);
}

/** It is asked once for every number on screen, so the latest answers are kept. */
const positions = new WeakMap<Moment, number>();

export function positionIn(moments: Moment[], moment: Moment): number {
  const known = positions.get(moment);
  if (known !== undefined && moments[known] === moment) return known;
  const same = moments.indexOf(moment);
  const position = same >= 0 ? same : moments.findIndex(({ key }) => key === moment.key);
  positions.set(moment, position);
  return position < 0 ? moments.length : position;
}

export function matchIn(passage: Passage, later: Figure): Match | null {
  const same = passage.figures.get(later.value);
  if (same) return { passage, figure: same, likeness: 'same' };
  const wholeRate = later.isPercent && passage.figures.get(Number(later.value) / 100);
  let best: Match | null = null;
  for (const figure of wholeRate ? [wholeRate] : passage.inexact) {
    const how = likeness(later, figure);
    const match = how && { passage, figure, likeness: how };
    if (match && (!best || byCloseness(match, best) < 0)) best = match;
  }
  return best;
}

/** The words on either side of a match. */
export function excerptOf({ passage: { text }, figure }: Match): { before: string; after: string } {
  const end = figure.start + figure.text.length;
  const before = text.slice(Math.max(0, figure.start - AROUND), figure.start);
  const after = text.slice(end, end + AROUND);
  return {
    before: figure.start > AROUND ? `…${before.replace(/^\S*\s/, '')}` : before,
    after: end + AROUND < text.length ? `${after.replace(/\s\S*$/, '')}…` : after,
  };
}

function byCloseness(one: Match, other: Match): number {
  return CLOSEST_FIRST.indexOf(one.likeness) - CLOSEST_FIRST.indexOf(other.likeness);
}

/** Of two tasks that run at once, the one that began first need not have its result yet. */
function hadEnded(earlier: Moment, later: Moment): boolean {
  const [then, now] = [stepOf(earlier), stepOf(later)];
  if (!then || !now || strandOf(earlier)?.path === strandOf(later)?.path) return true;
  if (then.duration_ms === null) return false;
  return then.started_at + Math.floor(1000 * (then.duration_ms + then.queued_ms)) <= now.started_at;
}
