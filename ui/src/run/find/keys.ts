import { flushSync } from 'svelte';
import type { App } from '../../app/frame/app.svelte';
import type { Shortcut } from '../../screens/compare/keys';
import { nextOf } from '../story/findings';

export const FIND_FIELD = 'find-in-run';

export const FIND_SHORTCUTS: Shortcut[] = [
  { keys: { '/': '/' }, does: 'Find in this run, as does Ctrl+F', act: openFind },
  { keys: { e: 'E' }, does: 'Next error', act: goToNextError },
];

export function isFindKey({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  const inDialog = target instanceof Element && target.closest('dialog') !== null;
  return key === 'f' && (ctrlKey || metaKey) && !inDialog;
}

export function openFind({ viewer }: App): void {
  viewer.sought ??= '';
  // The field has to be there for the very next key.
  flushSync();
  const field = document.getElementById(FIND_FIELD) as HTMLInputElement | null;
  field?.focus();
  field?.select();
}

export function goToNextError({ viewer, cursor }: App): void {
  const next = nextOf(viewer.lanes[cursor.lane]?.errors ?? [], cursor.positionIn(cursor.lane));
  if (next !== undefined) cursor.goTo(next);
}
