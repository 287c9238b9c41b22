export interface Shortcut {
  /** Each key as the browser names it, and as it is shown. */
  keys: Record<string, string>;
  does: string;
  act: (key: string) => void;
}

/** A line in the list of shortcuts. */
export interface KeyRow {
  keys: string[];
  does: string;
}

export function steerByKey(event: KeyboardEvent, shortcuts: Shortcut[]): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (event.target instanceof Element && usesKey(event.target, event.key)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const shortcut = shortcuts.find(({ keys }) => key in keys);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.act(key);
}

/** In a prompt box, Shift+Enter begins a new line. */
export function isSendKey({ key, shiftKey, isComposing }: KeyboardEvent): boolean {
  return key === 'Enter' && !shiftKey && !isComposing;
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
