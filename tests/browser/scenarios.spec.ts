import { newLane } from '../../ui/src/run/settings/lanes';
import { ANSWER, FOREVER } from '../support/model-server';
import { expect, test } from './fixtures';

const SCENARIOS = ['trip', 'weather', 'mood', 'fix-bug', 'tidy-files', 'launch-server', 'bill'];
const SESSIONS = ['holiday', 'receipt'];

test('each scenario shows its example without a model, labelled as in the Library', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  await launch();
  await expect(ui.field('Scenario').locator('option')).toHaveCount(
    SCENARIOS.length + SESSIONS.length,
  );
  await ui.button('Library').click();
  const rows = page.getByRole('region', { name: 'Examples' }).getByRole('listitem');
  await expect(rows).toHaveCount(SCENARIOS.length + SESSIONS.length);
  const texts = await rows.allInnerTexts();
  await ui.button('Compare').click();

  for (const scenario of SCENARIOS) {
    await ui.choose(scenario);
    const prompt = await ui.prompt.inputValue();
    const label = texts.find((text) => text.includes(prompt))?.match(/^(Recorded|Scripted)$/m)?.[0];
    await expect(page.getByText('The prompt above has not been run')).toHaveCount(0);
    await expect(page.getByText(`${label} example`, { exact: true })).toBeVisible();
    await expect(ui.button('Run it live')).toBeVisible();
    await expect(ui.field('Follow-up')).toHaveCount(0);
  }
  for (const session of SESSIONS) {
    await ui.choose(session);
    await expect(page.getByText('Recorded example', { exact: true })).toBeVisible();
    await expect(ui.lane('Agent')).toContainText('Total');
  }
  expect([model.requests, sandbox.strays]).toEqual([[], []]);
});

test('choosing a scenario does not hide a run in progress', async ({ launch, model, ui }) => {
  model.script.plain = { text: 'Hmm', holdUntil: FOREVER };
  await launch();
  await ui.start();
  await expect(ui.lane('Plain call')).toContainText('Hmm');
  await ui.choose('mood');
  await ui.button('Cancel').click();
  await expect(ui.score('Plain call')).toContainText('Cancelled');
});

test('a scenario has only its own bots, and the other lanes come back', async ({ launch, ui }) => {
  const lanes = ui.button(/^Settings of/);
  await launch({ lanes: ['program', 'plain', 'agent', 'code'].map(newLane) });
  await ui.choose('mood');
  await expect(lanes).toHaveText(['Plain call', 'Structured call', 'Workflow']);
  await ui.choose('launch-server');
  await ui.button('Add a lane').click();
  await expect(ui.button(/^Add (?!a lane)/)).toHaveText([/^Plain/, /^Agent/, /^Code/, /^Planner/]);
  await ui.button('Add Planner').click();
  await ui.button('Remove Code agent').click();
  await expect(lanes).toHaveText(['Plain call', 'Agent', 'Planner']);
  await ui.choose('bill');
  await expect(lanes).toHaveText(['Program', 'Plain call', 'Agent', 'Planner']);
});

test('until lanes are chosen, a scenario suggests its own', async ({ launch, ui }) => {
  await launch();
  await ui.choose('launch-server');
  await expect(ui.button(/^Settings of/)).toHaveText(['Plain call', 'Agent', 'Planner']);
  await ui.choose('bill');
  await expect(ui.button(/^Settings of/)).toHaveText(['Plain call', 'Workflow', 'Agent']);
});

test('an agent’s stop rule is the scenario’s until another is chosen', async ({
  launch,
  model,
  ui,
}) => {
  model.script.agent = () => ANSWER;
  await launch();
  await ui.choose('tidy-files');
  await ui.button('Settings of Agent').click();
  await expect(ui.dialog.getByLabel('done-flag')).toBeChecked();
  await expect(ui.dialog.getByLabel('delete_file')).toHaveAccessibleName(/Needs approval/);
  await ui.dialog.getByLabel('no-tool-call').check();
  await ui.button('Save').click();
  await ui.run();
  await expect(ui.lane('Agent').getByRole('list', { name: 'own setup' })).toHaveText(
    'stops by no-tool-call',
  );
});

test('a planner is not offered a tool that is off', async ({ launch, model, ui }) => {
  model.script.reply = () => ({ text: 'No plan.' });
  await launch({ lanes: ['program', 'planner'].map(newLane) });
  await ui.button('Settings of Planner').click();
  await ui.dialog.getByLabel('split_bill').uncheck();
  await ui.button('Save').click();
  await ui.run();
  const system = model.requests.find(({ body }) => body?.messages)?.body?.messages[0].content;
  expect(system).toContain('calculate_total_with_tip');
  expect(system).not.toContain('split_bill');
});

test('a scenario without a program takes facts too', async ({ launch, model, ui }) => {
  model.script.reply = () => ({ text: 'sad' });
  await launch();
  await ui.choose('mood', '');
  await ui.prompt.fill('My kite flew away.');
  await ui.button('Add facts for a verdict').click();
  await ui.field('mood').selectOption('sad');
  await ui.run();
  await expect(ui.score('Plain call')).toContainText('Correct');

  await ui.choose('launch-server', 'web-server');
  await expect(ui.field('public')).toHaveValue('true');
});

test('the files of a case can be read', async ({ launch, ui }) => {
  await launch();
  await expect(ui.button('Files')).toHaveCount(0);
  await ui.choose('tidy-files', 'junk');
  await ui.button('Files').click();
  await ui.button('crash.log').click();
  await expect(ui.dialog).toContainText('error: out of memory');
  await ui.button('holiday.jpg').click();
  await expect(ui.dialog).toContainText('2,481,152 bytes, and not text');
  await ui.button('Close').click();

  await ui.choose('tidy-files', '');
  await ui.button('Add facts for a verdict').click();
  await ui.field('workspace').selectOption('invoices');
  await ui.button('Files').click();
  await expect(ui.dialog.getByRole('heading')).toContainText('invoices');
});

test('a trip can be run from its form', async ({ launch, model, ui }) => {
  model.script.plain = { text: 'About $700.' };
  await launch({ lanes: ['program', 'plain'].map(newLane) });
  await ui.choose('trip', '');
  await ui.prompt.fill('What is the least that I can fly to Tokyo for?');
  await ui.button('Add facts for a verdict').click();
  await ui.field('question').selectOption('cheapest-flight');
  await ui.field('origin').fill('San Francisco');
  await ui.start();
  await expect(ui.alert).toContainText('“destination” is empty');
  await ui.field('destination').fill('Tokyo');
  await ui.run();
  await expect(ui.score('Program')).toContainText('Correct');
  await expect(ui.score('Plain call')).toContainText('Ungrounded');
});
