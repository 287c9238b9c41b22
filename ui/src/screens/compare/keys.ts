import type { App } from '../../app/frame/app.svelte';
import { DEBUG_SHORTCUTS } from '../../run/debugging/pause/keys';
import { FIND_SHORTCUTS } from '../../run/find/keys';
import { viewAfter } from '../../run/views/views';

export interface Shortcut {
  /** Each key as the browser names it, and as it is shown. */
  keys: Record<string, string>;
  does: string;
  act: (app: App, key: string) => void;
}

// A presenter's clicker sends Page Up and Page Down.
const READING_SHORTCUTS: Shortcut[] = [
  {
    keys: { ArrowRight: '→', ArrowDown: '↓', PageDown: 'Page Down' },
    does: 'Next step',
    act: ({ cursor }) => cursor.step(1),
  },
  {
    keys: { ArrowLeft: '←', ArrowUp: '↑', PageUp: 'Page Up' },
    does: 'Previous step',
    act: ({ cursor }) => cursor.step(-1),
  },
  { keys: { Home: 'Home' }, does: 'First step', act: ({ cursor }) => cursor.goTo(0) },
  {
    keys: { End: 'End' },
    does: 'Last step, and follow a live run',
    act: ({ cursor }) => cursor.goToEnd(),
  },
  { keys: { ' ': 'Space' }, does: 'Play or pause', act: ({ cursor }) => cursor.togglePlay() },
  {
    keys: { 1: '1', 2: '2', 3: '3', 4: '4', 5: '5', 6: '6', 7: '7' },
    does: 'Choose a lane, and open it',
    act: ({ cursor }, key) => cursor.chooseLane(Number(key) - 1),
  },
  {
    keys: { t: 'T' },
    does: 'Step the lanes together or alone',
    act: ({ cursor }) => cursor.toggleTogether(),
  },
  {
    keys: { v: 'V' },
    does: 'Next view: cards, sequence, waterfall or source',
    act: ({ cursor, viewer }) => cursor.showAs(viewAfter(cursor.view, viewer.firstSetups[0])),
  },
  {
    keys: { p: 'P', n: 'N' },
    does: 'Previous or next turn of a conversation',
    act: (app, key) => app.navigator.showTurn(app.viewer.turn + (key === 'n' ? 1 : -1)),
  },
  ...FIND_SHORTCUTS,
];

const DEFINITIONS: Shortcut = {
  keys: { a: 'A' },
  does: 'Is this an agent?',
  act: ({ cursor, lessons }) =>
    (cursor.showsDefinitions = !cursor.showsDefinitions && !lessons.isPredicting),
};

export function shortcutsFor(isReadOnly: boolean): Shortcut[] {
  return isReadOnly ? READING_SHORTCUTS : [...READING_SHORTCUTS, DEFINITIONS, ...DEBUG_SHORTCUTS];
}

export function steerByKey(
  event: KeyboardEvent,
  app: App,
  shortcuts = shortcutsFor(app.isReadOnly),
): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (event.target instanceof Element && usesKey(event.target, event.key)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const shortcut = shortcuts.find(({ keys }) => key in keys);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.act(app, key);
}

/** Whether the focused element has a use of its own for a key. */
function usesKey(focused: Element, key: string): boolean {
  if (focused.closest('dialog')) return true;
  if (focused.matches('[type=radio]')) return key.startsWith('Arrow') || key === ' ';
  if (focused.matches('input, textarea, select')) return true;
  if (key === ' ') return focused.matches('button, summary');
  if (!focused.matches('[data-scrolls]')) return false;
  const sideways = focused.matches('[data-scrolls=sideways]');
  return (
    key === (sideways ? 'ArrowLeft' : 'ArrowUp') || key === (sideways ? 'ArrowRight' : 'ArrowDown')
  );
}

/** What was clicked would keep the focus, and take Space or the arrows from the timeline. */
export function releaseFocusAfterClick(event: MouseEvent): void {
  const focused = document.activeElement;
  const byPointer = event.detail > 0;
  if (byPointer && focused instanceof HTMLElement && !focused.closest('dialog')) {
    if (focused.matches('button, summary, [tabindex], [type=radio], [type=checkbox]'))
      focused.blur();
  }
}
