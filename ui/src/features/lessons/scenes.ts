// What a lesson's page puts on the screen beside it.

import type { LessonPage, Spot, SpotInRun } from '../../api/types';
import type { App } from '../../app/frame/app.svelte';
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

/** Opens a spot's comparison, and sets the turn, the lane, the cursor, the view and the tab. */
export async function showSpot(app: App, spot: Spot): Promise<void> {
  const { viewer, cursor } = app;
  await app.navigator.openWhole(spot.comparison);
  const lane = viewer.laneOf(spot.run);
  // The user has opened something else meanwhile.
  if (!lane) return;
  viewer.turn = lane.run.setup.turn;
  viewer.sought = null;
  cursor.reset();
  cursor.together = true;
  // Where not all lanes fit, those chosen last stay open: the spot's, and its neighbours.
  const distance = (index: number) => Math.abs(index - viewer.lanes.indexOf(lane));
  const farthestFirst = [...viewer.lanes.keys()].sort((a, b) => distance(b) - distance(a));
  for (const index of farthestFirst) cursor.chooseLane(index);
  if (spot.at.kind !== 'end') cursor.goTo(positionOf(spot.at, lane));
  cursor.showAs(spot.view === null || spot.view === 'definitions' ? 'cards' : spot.view);
  cursor.showsDefinitions = spot.view === 'definitions';
  cursor.tab = spot.tab ?? 'readable';
}
