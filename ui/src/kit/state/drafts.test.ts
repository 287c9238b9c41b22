import { expect, test } from 'vitest';
import { keepForm } from './drafts.svelte';

test('what was typed comes back, and the rest follows what is saved now', () => {
  keepForm('merged', { seed: '', model: 'a', passes: '8' }).form.seed = '7';
  const again = keepForm('merged', { seed: '', model: 'b', passes: '8' });
  expect(again).toMatchObject({ form: { seed: '7', model: 'b' }, isRestored: true });
  expect(keepForm('merged', { seed: '', model: 'b', passes: '8' }).form.seed).toBe('7');
});

test('a field that has been saved anew since is not taken back', () => {
  keepForm('overtaken', { model: 'a' }).form.model = 'b';
  expect(keepForm('overtaken', { model: 'c' })).toMatchObject({
    form: { model: 'c' },
    isRestored: false,
  });
});

test('a discarded draft is gone', () => {
  const { form, discard } = keepForm('discarded', { text: '' });
  form.text = 'Hello';
  discard();
  expect(keepForm('discarded', { text: '' }).form.text).toBe('');
});
