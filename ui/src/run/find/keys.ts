import { flushSync } from 'svelte';
import type { Cursor } from '../state/cursor.svelte';
import type { Viewer } from '../state/viewer.svelte';
import { nextOf } from '../story/findings';

export const FIND_FIELD = 'find-in-run';

export function isFindKey({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  const inDialog = target instanceof Element && target.closest('dialog') !== null;
  return key === 'f' && (ctrlKey || metaKey) && !inDialog;
}

export function openFind(viewer: Viewer): void {
  viewer.sought ??= '';
  // The field has to be there for the very next key.
  flushSync();
  const field = document.getElementById(FIND_FIELD) as HTMLInputElement | null;
  field?.focus();
  field?.select();
}

export function goToNextError(viewer: Viewer, cursor: Cursor): void {
  const next = nextOf(viewer.lanes[cursor.lane]?.errors ?? [], cursor.positionIn(cursor.lane));
  if (next !== undefined) cursor.goTo(next);
}
