import type { Shortcut } from '../../kit/parts/shortcuts';
import { getHost, getTeaching } from '../../kit/state/context';
import { getDebugShortcuts } from '../../run/debugging/pause/keys';
import { goToNextError, openFind } from '../../run/find/keys';
import { getCursor, getNavigator, getViewer } from '../../run/state/context';
import { viewAfter } from '../../run/views/views';

/** Compare's shortcuts. To be called while a component starts. */
export function getCompareShortcuts(): Shortcut[] {
  const cursor = getCursor();
  const navigator = getNavigator();
  const teaching = getTeaching();
  const viewer = getViewer();

  // A presenter's clicker sends Page Up and Page Down.
  const reading: Shortcut[] = [
    {
      keys: { ArrowRight: '→', ArrowDown: '↓', PageDown: 'Page Down' },
      does: 'Next step',
      act: () => cursor.step(1),
    },
    {
      keys: { ArrowLeft: '←', ArrowUp: '↑', PageUp: 'Page Up' },
      does: 'Previous step',
      act: () => cursor.step(-1),
    },
    { keys: { Home: 'Home' }, does: 'First step', act: () => cursor.goTo(0) },
    {
      keys: { End: 'End' },
      does: 'Last step, and follow a live run',
      act: () => cursor.goToEnd(),
    },
    { keys: { ' ': 'Space' }, does: 'Play or pause', act: () => cursor.togglePlay() },
    {
      keys: { 1: '1', 2: '2', 3: '3', 4: '4', 5: '5', 6: '6', 7: '7' },
      does: 'Choose a lane, and open it',
      act: (key) => cursor.chooseLane(Number(key) - 1),
    },
    {
      keys: { t: 'T' },
      does: 'Step the lanes together or alone',
      act: () => cursor.toggleTogether(),
    },
    {
      keys: { v: 'V' },
      does: 'Next view: cards, sequence, waterfall or source',
      act: () => cursor.showAs(viewAfter(cursor.view, viewer.firstSetups[0])),
    },
    {
      keys: { p: 'P', n: 'N' },
      does: 'Previous or next turn of a conversation',
      act: (key) => navigator.showTurn(viewer.turn + (key === 'n' ? 1 : -1)),
    },
    { keys: { '/': '/' }, does: 'Find in this run, as does Ctrl+F', act: () => openFind(viewer) },
    { keys: { e: 'E' }, does: 'Next error', act: () => goToNextError(viewer, cursor) },
  ];
  const definitions: Shortcut = {
    keys: { a: 'A' },
    does: 'Is this an agent?',
    act: () => (cursor.showsDefinitions = !cursor.showsDefinitions && !teaching.isPredicting),
  };
  return getHost().isReadOnly ? reading : [...reading, definitions, ...getDebugShortcuts()];
}
