// Verdicts that are unclear, decided by the user, or given after the run.

import { pathToFileURL } from 'node:url';
import type { Locator } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { ADD_TIP, ANSWER, inTurn } from '../support/model-server';
import { chatLog } from '../support/traces';
import { audit } from './audit';
import { expect, test } from './fixtures';

const LANES = { lanes: ['plain', 'agent'].map(newLane) };
const UNCLEAR = { text: 'Each person pays $135.70, or each person pays $129.00.' };
const OWN_BILL = 'Split $2,300 and an 18% tip between 20 of us.';
const FACTS = { amount: '2300', 'tip percent': '18', people: '20' };

const press = (within: Locator, name: string) => within.getByRole('button', { name }).click();

async function fill(within: Locator, facts: Record<string, string>) {
  for (const [name, text] of Object.entries(facts)) await within.getByLabel(name).fill(text);
}

test('an unclear verdict is decided with one click, and that can be undone', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  model.script.plain = UNCLEAR;
  await launch();
  await ui.score('Plain call').waitFor();
  await expect(page.getByRole('button', { name: /^Mark as/ })).toHaveCount(0);
  await ui.run();
  const score = ui.score('Plain call');
  await expect(score).toContainText('Unclear');
  await expect(ui.score('Agent').getByRole('button')).toHaveCount(0);
  await audit('An unclear verdict', score);

  await press(score, 'Mark as correct');
  await expect(score).toContainText(/Correct.*Decided by you/s);
  await press(score, 'Undo');
  await expect(score).toContainText('Unclear');
  await score.getByRole('button', { name: 'Mark as wrong' }).dblclick();
  await expect(score).toContainText(/Wrong.*Decided by you/s);
  await ui.steps('Plain call').last().click();

  await ui.button('Export').click();
  const file = await ui.saveExport(sandbox.folder);
  await ui.button('Library').click();
  await expect(ui.saved).toContainText(/Wrong\s*Decided by you/);
  await page.goto(pathToFileURL(file).href);
  await expect(score).toContainText(/Wrong.*Decided by/s);
  await expect(page.getByRole('button', { name: /^(Mark as|Undo|Judge again)/ })).toHaveCount(0);
});

test('any finished run is decided in its outcome, an imported one too', async ({
  sandbox,
  launch,
  page,
  ui,
}) => {
  sandbox.passlight('import', sandbox.write('brest.json', JSON.stringify(chatLog('Brest'))));
  await launch(LANES);
  await ui.slider.waitFor();
  await page.keyboard.press('End');
  await press(ui.inspector, 'Mark as wrong');
  await expect(page.locator('main footer')).toContainText(/Wrong.*Decided by you/s);
  await press(ui.inspector, 'Undo');
  await expect(ui.inspector).not.toContainText('Decided by you');

  await ui.button('New comparison').click();
  await ui.run();
  await ui.steps('Agent').last().click();
  await press(ui.inspector, 'Mark as wrong');
  await press(ui.inspector, 'Judge again');
  await expect(page.getByText('Judged again.')).toBeVisible();
  await expect(ui.score('Agent')).toContainText(/Wrong.*Decided by you/s);
});

test('facts that are typed after a run judge its saved runs', async ({
  page,
  launch,
  model,
  ui,
}) => {
  const form = page.getByRole('region', { name: 'The facts behind the prompt' });
  await launch(LANES);
  await ui.prompt.fill(OWN_BILL);
  await ui.run();
  const asked = model.requests.length;
  await ui.button('Add facts for a verdict').click();
  await fill(form, FACTS);
  await expect(ui.score('Agent')).toContainText('Correct');
  await expect(ui.score('Plain call')).toContainText('Wrong');
  await expect(form).toContainText('have been judged by these facts');

  await fill(form, { people: 'many' });
  await expect(form).toContainText('not judged by these facts yet');
  await fill(form, { people: '10' });
  await expect(ui.score('Agent')).toContainText(/Wrong.*Expected \$271\.40/s);
  expect(model.requests).toHaveLength(asked);

  await ui.prompt.fill('Split $50 between 2.');
  await expect(form.getByRole('status')).toHaveCount(0);
});

test('a run with no verdict asks for its facts', async ({ page, launch, ui }) => {
  await launch(LANES);
  await ui.prompt.fill(OWN_BILL);
  await ui.run();
  await press(ui.score('Agent'), 'Give the facts');
  await ui.button('Judge the runs').click();
  await expect(ui.alert).toContainText('The form is empty');
  await fill(ui.dialog, FACTS);
  await ui.button('Judge the runs').click();
  await expect(ui.score('Agent')).toContainText('Correct');
  await expect(ui.score('Plain call')).toContainText('Wrong');
  await expect(page.getByRole('button', { name: 'Give the facts' })).toHaveCount(0);
  await expect(ui.button('Facts')).toBeVisible();
});

test('after an edited question, the case’s facts judge nothing', async ({ page, launch, ui }) => {
  await launch(LANES);
  await ui.run();
  await ui.steps('Agent').nth(1).click();
  await ui.button('Fork here').click();
  await page.getByRole('radio', { name: /messages/i }).check();
  await ui.dialog.getByRole('textbox').last().fill('Split $50 between 2.');
  await ui.untilSaved(() => ui.dialog.getByRole('button', { name: 'Fork', exact: true }).click());
  await expect(ui.score('Agent')).toContainText(/No verdict\s*You edited the question/);
  await ui.button('Facts').click();
  await expect(page.getByText('They do not hold for a lane below')).toBeVisible();

  await ui.untilSaved(() => page.getByTitle(/with no verdict where you edited/).click());
  await expect(ui.score('Agent')).toContainText(/No verdict\s*This follow-up has no facts/);
  await ui.button('Add facts').click();
  await expect(ui.button('Copy the earlier facts')).toHaveCount(0);
});

test('a finding that explains a verdict stands beside it, with its remedy', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  const call = { name: 'split_bill', arguments: { total_amount: 2714, num_people: 20 } };
  model.script.agent = inTurn({ text: `<tool_call>${JSON.stringify(call)}</tool_call>` });
  model.script.wording = { text: 'It is $2,714.00 in all.\nAnswer: $135.70' };
  const cause = /wrote a tool call as text once, so no tool ran\.\s*The server did not parse/;
  await launch();
  await ui.run();
  await expect(ui.score('Agent')).toContainText(cause);
  await ui.button('Export').click();
  await page.goto(pathToFileURL(await ui.saveExport(sandbox.folder)).href);
  await expect(ui.score('Agent')).toContainText(cause);
});

test('a run whose last call gave no count has used at least the rest', async ({
  launch,
  model,
  ui,
}) => {
  model.script.agent = inTurn(ADD_TIP, { ...ANSWER, withoutUsage: true });
  await launch();
  await ui.run();
  await expect(ui.score('Agent')).toContainText(/at least \d+ tokens/);
});

test('trials count unclear runs apart, until they are decided', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.reply = ({ tools, seed = 0 }) => (tools && seed % 2 === 0 ? UNCLEAR : undefined);
  await launch(LANES);
  await ui.button('Trials…').click();
  await ui.dialog.getByLabel('Trials', { exact: true }).fill('4');
  await ui.field('First seed').fill('0');
  await ui.button('Start trials').click();
  await expect(ui.button(/^Agent: 2 of 2 correct, 2 unclear/)).toBeVisible();
  await expect(ui.button(/^Agent on .*: 2 runs, unclear/)).toBeVisible();
  await ui.change('Paths');
  await expect(ui.button(/^Agent, path \d: 2 runs, 2 unclear/)).toBeVisible();

  await ui.button('Decide the unclear runs').click();
  await ui.button('Trial 1').click();
  await press(ui.score('Agent'), 'Mark as wrong');
  await expect(ui.score('Agent')).toContainText('Decided by you');
  await ui.button('Back to the trials').click();
  await expect(ui.dialog.getByRole('row')).toContainText([/Result/, /Wrong/, /Unclear/]);
  await expect(ui.dialog.getByRole('img', { name: 'Decided by hand' })).toBeVisible();
  await ui.button('Close').click();
  await expect(ui.button(/^Agent: 2 of 3 correct, 1 unclear/)).toBeVisible();

  await ui.button('Judge again').click();
  await expect(page.getByText('Judged 8 runs again.')).toBeVisible();
  await expect(ui.button(/^Agent: 2 of 3 correct, 1 unclear/)).toBeVisible();
});
