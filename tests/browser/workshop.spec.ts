// From a new scenario to its verdicts.

import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { inTurn } from '../support/model-server';
import { expect, fill, test } from './workshop';

const POSTAGE = `from typing import Literal


def postage(kilos: float, zone: Literal["home", "abroad"]) -> float:
    """Returns what a parcel costs to send, in euros."""
    return kilos * {"home": 3, "abroad": 7}[zone] + 2
`;

test('a task of one’s own is built in the Workshop, and runs in three lanes', async ({
  page,
  model,
  launch,
  ui,
  workshop,
}) => {
  model.script.agent = inTurn(
    { call: ['postage', { kilos: 4, zone: 'abroad' }] },
    { text: 'It costs 30 euros.' },
  );
  model.script.reply = ({ tools, messages }) => {
    const [system, last] = [messages[0], messages.at(-1)].map((each) => String(each?.content));
    if (tools) return undefined;
    if (system.includes('Guess')) return { text: 'About 25 euros.' };
    if (system.includes('Copy')) return { text: '{"kilos": 4, "zone": "abroad"}' };
    // The reply only repeats the host, so the workflow is right only if the tool was.
    return { text: last };
  };
  await launch();
  await workshop.create();

  await ui.field('Title').fill('Postage');
  await fill(ui.lane('Plain call'), { 'System prompt': 'Guess the postage.' });
  await fill(ui.lane('Agent'), { 'System prompt': 'Look the postage up.' });
  await workshop.write('tools.py', POSTAGE);
  await expect(workshop.schema).toContainText('"home" or "abroad"');

  await workshop.show('Stages');
  for (const name of ['read', 'measure', 'count', 'reply'])
    await ui.button(`Remove the stage ${name}`).click();
  const addStage = async (kind: string) => {
    await ui.button('Add a stage').click();
    await ui.button(kind).click();
  };
  await addStage('Extract');
  await ui.field('System prompt').fill('Copy the parcel’s facts.');
  const field = (number: number) => page.getByRole('group', { name: `Field ${number}` });
  await fill(field(1), { Name: 'kilos', Description: 'its weight' });
  await field(1).getByLabel('Type').selectOption('Number');
  await ui.button('Add a field').click();
  await fill(field(2), { Name: 'zone', Choices: 'home, abroad' });
  await addStage('Reply');
  await ui.field('Message').fill('It costs {{ price }} euros.');
  await addStage('Tool');
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('postage');
  await expect(workshop.textbox('kilos')).toHaveValue('kilos');
  await ui.field('Save the result as').fill('price');
  await workshop.item('tool').getByRole('button', { name: 'Move up' }).click();
  await expect(workshop.items('Stages')).toContainText(['Extract', 'Tool', 'Reply']);

  await workshop.show('Cases');
  for (const title of ['A bedroom', 'A hall', 'A cupboard'])
    await ui.button(`Remove ${title}`).click();
  await ui.field('Function for the right answer').selectOption('postage');
  await fill(page.getByRole('region', { name: 'How to judge' }), { Label: 'Price', Unit: 'euro' });
  await ui.button('Add a case').click();
  await fill(workshop.items('Cases'), {
    Prompt: 'What does it cost to send 4 kg to Peru?',
    kilos: '4',
    zone: 'abroad',
  });
  await expect(page.getByTitle('The right answer')).toHaveText('30');
  await expect(workshop.faults).toContainText('No faults');

  await ui.untilSaved(() => ui.button('Run the comparison').click());
  await expect(ui.prompt).toHaveValue(/Peru/);
  await expect(ui.score('Plain call')).toContainText(/25.*Wrong.*Expected 30/s);
  await expect(ui.score('Workflow')).toContainText(/30.*Correct/s);
  await expect(ui.score('Agent')).toContainText(/30.*Correct/s);
  const offered = model.requests.find(({ body }) => body?.tools)?.body?.tools;
  expect(JSON.stringify(offered)).toContain('Returns what a parcel costs to send');
  await expect(page.locator('optgroup[label="Your own"] option')).toHaveText(['Postage']);

  await ui.button('Edit in the Workshop').click();
  await expect(page.getByRole('heading', { name: 'Postage' })).toBeVisible();
});

test('trials begin with every case, and the agent can be taken home', async ({
  page,
  model,
  launch,
  ui,
  workshop,
}) => {
  model.script.plain = { text: 'You need 9 cans.' };
  await launch();
  await workshop.create();
  await fill(ui.lane('Agent'), { 'System prompt': 'You count cans, and nothing else.' });
  const downloading = page.waitForEvent('download');
  await ui.button('Save as Python').click();
  const script = readFileSync(await (await downloading).path(), 'utf8');
  expect(script).toContain('You count cans, and nothing else.');
  expect(script).toContain('wall_area');

  await ui.lane('Workflow').getByLabel('In the comparison').uncheck();
  await ui.button('Trials…').click();
  await expect(ui.field('Case')).toHaveValue('all');
  await expect(ui.dialog.getByRole('checkbox', { name: 'Workflow' })).not.toBeChecked();
  await ui.field('Trials a case').fill('2');
  await ui.button('Start trials').click();
  await expect(ui.button(/^Plain call: 2 of 6 correct/)).toBeVisible();
});

test('a bundled scenario is copied from Compare, and one of its cases is run', async ({
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await ui.button('Bring your own task').click();
  await ui.button('Create').click();
  await expect(ui.alert).toContainText('The scenario has no name.');
  await ui.field('Name').fill('dinner');
  await ui.field('Start from').selectOption('bill');
  await ui.button('Create').click();
  await workshop.show('Cases');
  await ui.untilSaved(() =>
    ui
      .button(/^Compare the lanes on/)
      .nth(1)
      .click(),
  );
  await expect(ui.field('Scenario')).toHaveValue('dinner');
  await expect(ui.field('Case')).toHaveJSProperty('selectedIndex', 1);
  await expect(ui.score('Plain call')).toContainText('Wrong');
});

test('a folder is added with its faults, and forgotten with its files left alone', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const file = sandbox.write('broken/scenario.toml', 'title = "Broken"\nsummary = "no end\n');
  await launch();
  await ui.button('Workshop').click();
  await ui.button('Add a folder').click();
  await ui.field('Folder').fill(dirname(file));
  await ui.button('Add').click();
  await expect(ui.row('Your scenarios', 'broken')).toContainText('scenario.toml, line 2');

  await ui.button('Open').click();
  await expect(page.getByText('scenario.toml has a syntax error')).toBeVisible();
  await ui.button('All your scenarios').click();
  await ui.button('Forget').click();
  await ui.button('Forget it').click();
  await expect(page.getByText('Start from one that works')).toBeVisible();
  expect(existsSync(file)).toBe(true);
});
