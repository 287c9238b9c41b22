import { expect, test } from 'vitest';
import type { Run } from '../../../api/types';
import { aParent, aRun } from '../../../testing/builders';
import { fieldsIn } from '../../facts/form';
import { momentsOf } from '../../story/tell';
import { treeOf } from './family';
import { ForkForm } from './fork-form.svelte';

const FIELDS = fieldsIn({ properties: { people: { type: 'integer' } } });

function formAtPrompt(run: Run): ForkForm {
  return new ForkForm({ run, moment: momentsOf(run, [])[0] ?? null }, () => FIELDS);
}

test('a family is a tree, and an orphan begins its own', () => {
  const family = [['root'], ['a', 'root'], ['b', 'root'], ['c', 'a'], ['d', 'deleted']].map(
    ([id = '', parent]) => ({
      ...aRun({}, { parent: parent ? aParent({ run: parent }) : null }),
      id,
    }),
  );
  const drawn = treeOf(family).map(({ run, depth }) => `${'-'.repeat(depth)}${run.id}`);
  expect(drawn).toEqual(['root', '-a', '--c', '-b', 'd']);
});

test('a new prompt is not judged by the facts of the old one', () => {
  const form = formAtPrompt(aRun({}, { facts: { people: 20 } }));
  expect(form.read(null).change).toEqual({ kind: 'again', step: '1' });
  form.prompt = 'Split it in three.';
  expect(form.read(null).change).toEqual({ kind: 'prompt', text: form.prompt, facts: null });
});

test('a program is forked by its form', () => {
  const form = formAtPrompt(aRun({}, { bot: 'program', model: null, facts: { people: 20 } }));
  expect(form.facts.texts.people).toBe('20');
  form.facts.texts.people = '3';
  expect(form.read(null).change).toMatchObject({ kind: 'prompt', facts: { people: 3 } });
});

test('resuming raises only the limit that stopped the run', () => {
  const run = aRun({ status: 'finished', stop_reason: 'pass-limit' }, { max_passes: 4 });
  expect(new ForkForm({ run, moment: null }, () => FIELDS).read(null)).toMatchObject({
    change: { kind: 'resume' },
    max_passes: 8,
    token_budget: null,
  });
});
