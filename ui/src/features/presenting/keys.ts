import { isDialogOpen } from '../../kit/parts/dialogs';
import { steerByKey, type Shortcut } from '../../kit/parts/shortcuts';
import { getClicker } from './clicker';
import { getStage } from './stage.svelte';
import { getUnderstudy } from './understudy.svelte';

/** Those that work while presenting. To be called while a component starts. */
export function getStageShortcuts(): Shortcut[] {
  const clicker = getClicker();
  const stage = getStage();
  const understudy = getUnderstudy();
  return [
    {
      keys: { PageDown: 'Page Down', ArrowRight: '→', ArrowDown: '↓' },
      does: 'Next step, and then the next page or item',
      act: () => clicker.click(1),
    },
    {
      keys: { PageUp: 'Page Up', ArrowLeft: '←', ArrowUp: '↑' },
      does: 'Back',
      act: () => clicker.click(-1),
    },
    {
      keys: { b: 'B', '.': '.' },
      does: 'Blank the screen, or show it again',
      act: () => (stage.isBlank = !stage.isBlank),
    },
    {
      keys: { r: 'R' },
      does: 'Switch from a stalled live run to its recording',
      act: () => understudy.stepIn(),
    },
    {
      keys: { m: 'M' },
      does: 'Show or hide my notes, on this screen',
      act: () => (stage.showsNotes = !stage.showsNotes),
    },
    { keys: { Escape: 'Esc' }, does: 'Stop presenting', act: () => stage.stop() },
  ];
}

/** Gives the handler of the window's keys. To be called while a component starts. */
export function getStageSteering(): (event: KeyboardEvent) => void {
  const clicker = getClicker();
  const stage = getStage();
  const shortcuts = getStageShortcuts();
  return (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    // It would reload the page, and some clickers send it at every other press of their start button.
    if (key === 'F5') event.preventDefault();
    if (isDialogOpen()) return;
    if (key === 'F5') return stage.start();
    if (!stage.isOn) return;

    // A clicker cannot leave a field first, and in a list of choices it would choose another.
    if (key === 'PageDown' || key === 'PageUp') {
      event.preventDefault();
      if (event.target instanceof HTMLElement) event.target.blur();
      return void clicker.click(key === 'PageDown' ? 1 : -1);
    }
    // Escape folds an open menu first.
    if (key === 'Escape' && document.querySelector('.menu > [aria-expanded=true]')) return;
    steerByKey(event, shortcuts);
  };
}
