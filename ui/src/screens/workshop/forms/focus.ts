import { tick } from 'svelte';

/** Puts the caret into the first field of the item that has just been added to `list`. */
export async function focusLast(list: HTMLElement, items: string): Promise<void> {
  await tick();
  const last = [...list.querySelectorAll(items)].at(-1);
  const field = last?.querySelector<HTMLInputElement>('input, textarea');
  field?.focus();
  field?.select();
}
