// A lesson's page is about one step. The clicker walks the steps between that and the next page's.

import type { Viewer } from '../../run/state/viewer.svelte';
import type { Lessons } from '../lessons/lessons.svelte';
import { positionOf, sceneOf } from '../lessons/scenes';
import type { Talk } from '../talk/talk.svelte';
import type { Stage } from './stage.svelte';

/** The first and the last position that belong to the page on screen. */
export function stretchOfPage(
  lessons: Lessons,
  viewer: Viewer,
  stage: Stage,
  talk: Talk,
): [number, number] {
  const { spot, page, playing, index } = lessons;
  const lane = spot && viewer.laneOf(spot.run);
  if (!spot || !lane || !page || !playing) return [Infinity, 0];
  const first = positionOf(spot.at, lane);
  // Stepping on would give the answer away.
  if (page.phase === 'predict' || page.quiz || lessons.awaitsChange) return [first, first];

  const after = talk.items[stage.index + 1]?.subject;
  const isInLesson = after?.kind === 'lesson-page' && after.lesson === playing.lesson.id;
  const nextPage = !stage.item ? index + 1 : isInLesson ? after.page : Infinity;
  const next = playing.pages[nextPage] ? sceneOf(playing.pages, nextPage, false) : null;
  if (!next || next === 'trials' || next.comparison !== spot.comparison) return [first, Infinity];
  return [first, next.run === spot.run ? positionOf(next.at, lane) - 1 : first];
}
