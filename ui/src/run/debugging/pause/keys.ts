import type { Shortcut } from '../../../screens/compare/keys';

export const DEBUG_SHORTCUTS: Shortcut[] = [
  {
    keys: { b: 'B' },
    does: 'Pause a live run',
    act: (app) => app.pauses.canPause && app.attempt(() => app.pauses.pauseAll()),
  },
  {
    keys: { s: 'S' },
    does: 'While paused: run this step, and pause before the next',
    act: ({ pauses }) => pauses.goOnHere('step'),
  },
  {
    keys: { o: 'O' },
    does: 'While paused: run this step, and pause at its output',
    act: ({ pauses }) => pauses.goOnHere('output'),
  },
  {
    keys: { c: 'C' },
    does: 'While paused: continue to the next breakpoint',
    act: ({ pauses }) => pauses.goOnHere('continue'),
  },
  {
    keys: { f: 'F' },
    does: 'Fork from this step, or continue a trace',
    act: (app) => app.runner.forkHere(),
  },
];
