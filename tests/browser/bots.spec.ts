import { newLane } from '../../ui/src/run/settings/lanes';
import { ANSWER, FILLED_IN, inTurn, python, WORK_IT_OUT } from '../support/model-server';
import { expect, test } from './fixtures';

const beside = (bot: string) => ({ lanes: ['plain', bot].map(newLane) });

test('a program runs on a case’s facts, with no model', async ({ launch, model, ui }) => {
  await launch({ lanes: ['program', 'plain'].map(newLane) });
  await ui.button('Facts').click();
  await expect(ui.field('amount')).toHaveValue('2300');
  await expect(ui.field('amount')).toBeDisabled();
  await ui.run();
  await expect(ui.steps('Program')).toHaveText([
    /You fill in a form.*2300/s,
    /Function returns/,
    /Host ends the run/,
  ]);
  await expect(ui.score('Program')).toContainText('Correct');
  await expect(ui.score('Program')).not.toContainText('tokens');
  expect(model.requests.filter(({ body }) => body?.messages)).toHaveLength(1);
});

test('the form gives a free prompt its verdicts', async ({ page, launch, ui }) => {
  await launch({ lanes: ['program', 'plain'].map(newLane) });
  await ui.prompt.fill('Bills of $2000 and $580, between 20?');
  await ui.start();
  await expect(ui.alert).toContainText('Fill in its form');
  await ui.field('amount').fill('lots');
  await ui.start();
  await expect(ui.alert).toContainText('“amount” is not a number');

  await ui.field('amount').fill('2000');
  await ui.field('people').fill('20');
  await ui.button('Add to more bills').click();
  await page.getByRole('group', { name: 'more bills 1' }).getByLabel('amount').fill('580');
  await ui.run();
  await expect(ui.score('Program')).toContainText(/\$129\.00\s*Correct/);
  await expect(ui.score('Plain call')).toContainText('Correct');

  await page.reload();
  await ui.button('Facts').click();
  await expect(ui.field('amount').last()).toHaveValue('580');
});

test('an enum in the form is a choice', async ({ launch, ui }) => {
  await launch();
  await ui.field('Scenario').selectOption('trip');
  await ui.field('Case').selectOption('');
  await ui.button('Add facts for a verdict').click();
  await expect(ui.field('question').locator('option')).toContainText(['cheapest-flight']);
});

test('a structured call is retried, and can be valid but wrong', async ({ launch, model, ui }) => {
  model.script.structured = inTurn({ text: '{"total": "much"}' }, FILLED_IN);
  await launch(beside('structured'));
  await ui.run();
  await expect(ui.steps('Structured call')).toContainText([
    /refused.*does not fit/s,
    /fills in a form.*each_pays/s,
  ]);
  await expect(ui.score('Structured call')).toContainText('Wrong');
  await expect(ui.inspector).toContainText('not whether they are true');
});

test('a form that never fits ends at the retry limit', async ({ launch, model, ui }) => {
  model.script.structured = inTurn({ text: 'No.' });
  await launch(beside('structured'));
  await ui.run();
  await expect(ui.current('Structured call')).toContainText(/Host gives up\s*retry limit/);
});

test('code is told in order, and its error goes back', async ({ launch, model, ui }) => {
  model.script.code = inTurn(python('print(nothing)'), WORK_IT_OUT, ANSWER);
  await launch(beside('code'));
  await ui.run();
  await expect(ui.steps('Code agent')).toHaveText([
    /You ask/,
    /Model writes code/,
    /Host runs the code/,
    /Code fails.*NameError/s,
    /Model writes code/,
    /Host runs the code/,
    /Tool returns.*calculate_total_with_tip/s,
    /Tool returns.*split_bill/s,
    /Code prints\s*135\.7/,
    /Model answers/,
    /Host ends the loop\s*no code/,
  ]);
  await expect(ui.score('Code agent')).toContainText('Correct');
});

test('a prompt that is typed over another is not judged by its facts', async ({ launch, ui }) => {
  await launch();
  await ui.prompt.fill('Split $2,580 between 20.');
  await ui.button('Add facts for a verdict').click();
  await ui.field('amount').fill('$2,580');
  await ui.field('people').fill('20');
  await ui.button('Facts').click();
  await ui.run();
  await expect(ui.score('Plain call')).toContainText('Correct');

  await ui.prompt.fill('Split $90 between 3.');
  await ui.run();
  await expect(ui.score('Plain call')).toContainText('No verdict');
  await ui.button('Add facts for a verdict').click();
  await ui.button('Use the facts from before the edit').click();
  await expect(ui.field('people')).toHaveValue('20');
});

test('an answer that is a patch is drawn as one', async ({ launch, model, ui }) => {
  model.script.plain = { text: '--- a/tip.py\n+++ b/tip.py\n@@ -1 +1 @@\n- tip = 1\n+ tip = 2' };
  await launch();
  await ui.run();
  await ui.steps('Plain call').last().click();
  await expect(ui.inspector.getByRole('deletion')).toHaveText('- tip = 1');
  await expect(ui.inspector.getByRole('insertion')).toHaveText('+ tip = 2');
});
