// What a lesson's page puts on the screen beside it.

import type { LessonPage, Spot, SpotInRun } from '../../api/types';
import type { Lane } from '../../run/state/lane.svelte';

export type Page = LessonPage<Spot>;
export type Scene = Spot | 'trials';

/** A page that shows nothing, or whose change has not been made, keeps the scene before it. */
export function sceneOf(pages: Page[], index: number, isChanged: boolean): Scene | null {
  const waits = pages[index]?.button && !isChanged;
  const page = pages
    .slice(0, waits ? index : index + 1)
    .findLast(({ show, trials }) => show || trials);
  return page?.trials ? 'trials' : (page?.show ?? null);
}

export function positionOf(at: SpotInRun, lane: Lane): number {
  if (at.kind === 'end') return lane.moments.length - 1;
  return at.kind === 'prompt' ? 0 : (lane.positionOf(at.path) ?? 0);
}

/** How many of a lane's moments a learner may visit, while predicting what follows `spot`. */
export function reachBefore(spot: Spot, spotLane: Lane, lane: Lane): number {
  const turnsAhead = lane.run.setup.turn - spotLane.run.setup.turn;
  if (turnsAhead !== 0) return turnsAhead < 0 ? lane.moments.length : 1;
  const reach = positionOf(spot.at, spotLane) + 1;
  // A shorter lane would be at its verdict already.
  return lane === spotLane ? reach : Math.max(1, Math.min(reach, lane.moments.length - 1));
}
