// What is typed and not yet sent or saved. It outlives the screen or dialog that it was typed in.
// It is held in memory alone, since it may be a key.

import { untrack } from 'svelte';

export interface Kept<Form> {
  form: Form;
  /** Whether it holds something from an earlier visit. */
  isRestored: boolean;
  /** For when it has been sent, saved or cancelled. */
  discard(): void;
}

interface Visit<Form> {
  form: Form;
  /** Each field as it began, in JSON. */
  began: Partial<Record<keyof Form, string>>;
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- the forms are watched, not this list
const drafts = new Map<string, unknown>();

/**
 * Makes `fresh` reactive, and puts back the fields that were changed on the last visit under that
 * key. The others follow what is saved now, and so does a field that has been saved anew since.
 */
export function keepForm<Form extends object>(
  key: string,
  fresh: Form,
  fields = Object.keys(fresh) as (keyof Form)[],
): Kept<Form> {
  const form = $state(fresh);
  const visit: Visit<Form> = { form, began: {} };
  const earlier = drafts.get(key) as Visit<Form> | undefined;
  let isRestored = false;
  untrack(() => {
    for (const field of fields) {
      const began = (visit.began[field] = JSON.stringify(form[field]));
      if (earlier?.began[field] !== began || JSON.stringify(earlier.form[field]) === began)
        continue;
      form[field] = earlier.form[field];
      isRestored = true;
    }
  });
  drafts.set(key, visit);
  return { form, isRestored, discard: () => drafts.delete(key) };
}

/** For an editor whose starting point cannot change, such as a step's. It is made once. */
export function keepEditor<Editor>(key: string, make: () => Editor): Kept<Editor> {
  const isRestored = drafts.has(key);
  if (!isRestored) drafts.set(key, untrack(make));
  return { form: drafts.get(key) as Editor, isRestored, discard: () => drafts.delete(key) };
}

/** For a dialog that has several drafts. One that is still on its way is `null`. */
export function together(...parts: (Kept<unknown> | null)[]): Omit<Kept<unknown>, 'form'> {
  return {
    isRestored: parts.some((part) => part?.isRestored),
    discard: () => parts.forEach((part) => part?.discard()),
  };
}
