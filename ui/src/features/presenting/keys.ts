import type { App } from '../../app/frame/app.svelte';
import { isDialogOpen } from '../../kit/parts/dialogs';
import { shortcutsFor, steerByKey, type Shortcut } from '../../screens/compare/keys';
import { click } from './clicker';

export const START: Shortcut = {
  keys: { F5: 'F5' },
  does: 'Present',
  act: ({ stage }) => stage.start(),
};

const SHORTCUTS: Shortcut[] = [
  {
    keys: { PageDown: 'Page Down', ArrowRight: '→', ArrowDown: '↓' },
    does: 'Next step, and then the next page or item',
    act: (app) => click(app, 1),
  },
  {
    keys: { PageUp: 'Page Up', ArrowLeft: '←', ArrowUp: '↑' },
    does: 'Back',
    act: (app) => click(app, -1),
  },
  {
    keys: { b: 'B', '.': '.' },
    does: 'Blank the screen, or show it again',
    act: ({ stage }) => (stage.isBlank = !stage.isBlank),
  },
  {
    keys: { r: 'R' },
    does: 'Switch from a stalled live run to its recording',
    act: ({ stage }) => stage.understudy.stepIn(),
  },
  {
    keys: { m: 'M' },
    does: 'Show or hide my notes, on this screen',
    act: ({ stage }) => (stage.showsNotes = !stage.showsNotes),
  },
  { keys: { Escape: 'Esc' }, does: 'Stop presenting', act: ({ stage }) => stage.stop() },
];

/** All that work while presenting: these, and those of Compare whose keys they leave free. */
export function presenterKeys(): Shortcut[] {
  const isTaken = (key: string) => SHORTCUTS.some(({ keys }) => key in keys);
  const others = shortcutsFor(false).filter(({ keys }) => !Object.keys(keys).some(isTaken));
  return [...SHORTCUTS, ...others];
}

export function steerStage(event: KeyboardEvent, app: App): void {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return;
  // It would reload the page, and some clickers send it at every other press of their start button.
  if (key === 'F5') event.preventDefault();
  if (isDialogOpen()) return;
  if (key === 'F5') return app.stage.start();
  if (!app.stage.isOn) return;

  // A clicker cannot leave a field first, and in a list of choices it would choose another.
  if (key === 'PageDown' || key === 'PageUp') {
    event.preventDefault();
    if (event.target instanceof HTMLElement) event.target.blur();
    return void click(app, key === 'PageDown' ? 1 : -1);
  }
  // Escape folds an open menu first.
  if (key === 'Escape' && document.querySelector('.menu > [aria-expanded=true]')) return;
  steerByKey(event, app, SHORTCUTS);
}
