import type { Shortcut } from '../../../kit/parts/shortcuts';
import { getProblems } from '../../../kit/state/context';
import { getPauses, getRunner } from '../../state/context';

/** To be called while a component starts. */
export function getDebugShortcuts(): Shortcut[] {
  const { attempt } = getProblems();
  const pauses = getPauses();
  const runner = getRunner();
  return [
    {
      keys: { b: 'B' },
      does: 'Pause a live run',
      act: () => pauses.canPause && attempt(() => pauses.pauseAll()),
    },
    {
      keys: { s: 'S' },
      does: 'While paused: run this step, and pause before the next',
      act: () => pauses.goOnHere('step'),
    },
    {
      keys: { o: 'O' },
      does: 'While paused: run this step, and pause at its output',
      act: () => pauses.goOnHere('output'),
    },
    {
      keys: { c: 'C' },
      does: 'While paused: continue to the next breakpoint',
      act: () => pauses.goOnHere('continue'),
    },
    {
      keys: { f: 'F' },
      does: 'Fork from this step, or continue a trace',
      act: () => runner.forkHere(),
    },
  ];
}
