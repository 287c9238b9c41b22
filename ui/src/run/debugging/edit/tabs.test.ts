import { expect, test } from 'vitest';
import { aRun, aStep, TOOL } from '../../../testing/builders';
import { StepDraft } from './step-draft.svelte';
import { ValueDraft } from './value-draft.svelte';

const parameters = { properties: { amount: { type: 'number' }, people: { type: 'integer' } } };

function withArguments(amount: string): StepDraft {
  const step = aStep('1', { ...TOOL, arguments: { amount: 1 } }, { result: 2 });
  const tool = { name: 'split', description: '', parameters };
  const draft = new StepDraft({ step, setup: aRun().setup, call: null, tool });
  if (draft.given) draft.given.form.texts.amount = amount;
  return draft;
}

test('an edit counts whichever tab is open', () => {
  expect(withArguments('5').change('result')).toEqual({
    kind: 'arguments',
    arguments: { amount: 5 },
  });
  expect(withArguments('5').change('error')?.kind).toBe('arguments');
  expect(() => withArguments('lots').change('result')).toThrow();
});

test('two edits are refused until one is undone', () => {
  const draft = withArguments('5');
  draft.result = '9';
  expect(() => draft.change('result')).toThrow(
    expect.objectContaining({ cause: 'There are edits under “Arguments” and “Result”.' }),
  );
  draft.undo('arguments');
  expect(draft.change('arguments')).toEqual({ kind: 'result', value: 9 });
});

test('a form that cannot be read loses nothing on its way to JSON', () => {
  const draft = new ValueDraft(parameters, { amount: 1 });
  draft.form.texts = { amount: '5', people: 'many' };
  draft.switchToJson();
  expect(draft.read()).toEqual({ amount: 5, people: 'many' });
});
