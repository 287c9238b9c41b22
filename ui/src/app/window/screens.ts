// The one list of screens. Only Compare is needed at launch, so the others are read on demand.

import type { Component } from 'svelte';
import { onDemand } from '../../kit/parts/on-demand.svelte';
import ComparePage from './ComparePage.svelte';

/** By id, in the order of the top bar. */
export const SCREENS: Record<string, { title: string; View: Component }> = {
  compare: { title: 'Compare', View: ComparePage },
  trials: later('Trials', () => import('../../screens/trials/TrialsScreen.svelte')),
  workshop: later('Workshop', () => import('../../screens/workshop/WorkshopScreen.svelte')),
  lessons: later('Lessons', () => import('../../screens/lessons/LessonsScreen.svelte')),
  talk: later('Talk', () => import('../../screens/talk/TalkScreen.svelte')),
  library: later('Library', () => import('../../screens/library/LibraryScreen.svelte')),
  receiver: later('Receiver', () => import('../../screens/receiver/ReceiverScreen.svelte')),
  models: later('Models', () => import('../../screens/models/ModelsScreen.svelte')),
  diff: later('Diff', () => import('../../screens/diff/DiffScreen.svelte')),
};

/** Diff joins them once two runs have been picked for it. */
export const LASTING_SCREENS = Object.keys(SCREENS).filter((id) => id !== 'diff');

function later(title: string, load: () => Promise<{ default: Component }>) {
  return { title, View: onDemand(load) };
}
