import { expect, test } from 'vitest';
import { aRun } from '../../testing/builders';
import { aScenario, aTool } from '../../testing/scenarios';
import { fieldsIn } from '../facts/form';
import { FollowUpForm } from './follow-up.svelte';
import { QuestionForm } from './question.svelte';

const parameters = { properties: { amount: { type: 'number' } } };
const BILL = aScenario({ facts: { ...aTool('work_out_bill'), parameters } });
const EARLIER = {
  ...aRun().setup,
  scenario: 'bill',
  case: null,
  prompt: 'Split 90.',
  facts: { amount: 90 },
};

const aForm = () => new QuestionForm(() => [BILL, aScenario({ id: 'mood' })]);
const factsIn = (form: QuestionForm) => {
  const { question } = form.toRequest(false);
  return question.kind === 'prompt' ? question.facts : undefined;
};

test('the facts of an earlier run judge its prompt, and no other', () => {
  const form = aForm();
  form.copyFrom(EARLIER);
  form.prompt = 'Split 90. ';
  expect(factsIn(form)).toEqual({ amount: 90 });
  form.prompt = 'Split 50.';
  expect(factsIn(form)).toBeNull();
  expect(() => form.toRequest(true)).toThrow();
  form.prompt = 'Split 90.';
  expect(factsIn(form)).toEqual({ amount: 90 });
});

test('facts that are filled in first are for the prompt that is then typed', () => {
  const form = aForm();
  form.facts.draft.texts.amount = '90';
  for (const typed of ['S', 'Sp', 'Split 90.']) form.prompt = typed;
  expect(factsIn(form)).toEqual({ amount: 90 });
  form.prompt = 'Split 50.';
  expect(factsIn(form)).toBeNull();
});

test('a follow-up that is typed over loses its facts, which can be had back', () => {
  const form = new FollowUpForm();
  form.text = 'Make it 90.';
  form.facts.draft.texts.amount = '90';
  form.text = 'Make it 90!';
  expect(form.typed(fieldsIn(parameters), undefined).facts).toBeNull();
  form.facts.useEarlier();
  expect(form.typed(fieldsIn(parameters), undefined).facts).toEqual({ amount: 90 });
});

test('only a prompt that was never run is set aside, with its facts', () => {
  const form = aForm();
  form.prompt = 'Split 10.';
  form.noteSent(form.wording);
  form.copyFrom(EARLIER);
  form.chooseCase('');
  expect(form.unsent).toEqual([]);

  form.prompt = 'Split 50.';
  form.facts.draft.texts.amount = '50';
  form.chooseScenario('mood');
  expect(form.unsent).toEqual([]);
  form.copyFrom(EARLIER);
  form.takeUpUnsent();
  expect([form.prompt, factsIn(form), form.unsent]).toEqual(['Split 50.', { amount: 50 }, []]);
});
