import { expect, test } from 'vitest';
import type { Call } from '../../../api/call';
import type { TomlEdit } from '../../../api/types';
import { edited } from './edits';
import { Forms } from './forms.svelte';
import { Spot } from './spot';

/** The text is JSON here, and the engine answers only after everything else has had its turn. */
function editing(...stages: string[]) {
  const file = { text: JSON.stringify({ stages }) };
  const call = async ({ toml, edits }: { toml: string; edits: TomlEdit[] }) => {
    await new Promise((resume) => setTimeout(resume));
    return JSON.stringify(edits.reduce(edited, JSON.parse(toml)));
  };
  const forms = new Forms({
    call: call as Call,
    read: () => file.text,
    write: (text) => (file.text = text),
  });
  forms.show({ stages });
  const list = new Spot(forms, ['stages']);
  const find = (name: string) => list.at(list.names.indexOf(name));
  return {
    forms,
    find,
    remove: (name: string) => find(name).remove(name),
    saved: () => JSON.parse(file.text).stages,
  };
}

test('removals in quick succession take what was pointed at, and Undo takes back the last', async () => {
  const { forms, find, remove, saved } = editing('read', 'measure', 'count', 'reply');
  void remove('read');
  void remove('measure');
  find('reply').set('answer');
  await remove('count');
  expect([saved(), forms.undoable]).toEqual([['answer'], 'Removed count.']);
  forms.undo();
  expect(saved()).toEqual(['count', 'answer']);
});

test('an edit right after Undo reaches the item that it was made to', async () => {
  const { forms, find, remove, saved } = editing('read', 'count');
  await remove('read');
  forms.undo();
  find('count').set('weigh');
  await forms.settle();
  expect(saved()).toEqual(['read', 'weigh']);
});

test('Undo is not offered while a later edit is on its way', async () => {
  const { forms, find, remove } = editing('read', 'count');
  await remove('read');
  find('count').set('weigh');
  expect(forms.undoable).toBeNull();
});
