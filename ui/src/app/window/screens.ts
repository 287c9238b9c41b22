/** The titles of the screens, in the order of the top bar. */
export const SCREENS = {
  compare: 'Compare',
  trials: 'Trials',
  workshop: 'Workshop',
  lessons: 'Lessons',
  talk: 'Talk',
  library: 'Library',
  receiver: 'Receiver',
  models: 'Models',
  diff: 'Diff',
};

export type Screen = keyof typeof SCREENS;

/** Diff joins them once two runs have been picked for it. */
export const LASTING_SCREENS = (Object.keys(SCREENS) as Screen[]).filter((id) => id !== 'diff');
