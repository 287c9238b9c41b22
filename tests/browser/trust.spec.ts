// Text from users, models, tools, traces, scenarios, lessons and MCP servers stays text.

import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { callOn } from '../support/api';
import { inTurn } from '../support/model-server';
import type { Sandbox } from '../support/sandbox';
import { chatLog, modelSpan, otlp, toolSpan } from '../support/traces';
import type { Parts } from './fixtures';
import { expect, FORMULA, test } from './hostile';
import { byRole, forAgent, plan, review } from './plans';
import { stepsOn } from './voyage';

const CONTROL_CHARACTER = /(?!\s)\p{Cc}/u;

test.use({ contextOptions: { reducedMotion: 'reduce' } });

/** What a tab holds once its content has come from the engine. */
const ONCE_FETCHED: Record<string, string> = { 'What the model saw': FORMULA, Wire: '{', Raw: '{' };

const shows = (place: Locator) => expect(place.first()).toContainText(FORMULA);

/** Fills each SAYS of a TOML or Python text. Both read a JSON string as JSON does. */
const saying = (text: string, template: string) =>
  template.replaceAll('SAYS', () => JSON.stringify(text));

const SCENARIO = `
title = SAYS
summary = SAYS
tools = ["read_file", "write_file"]
judge = { label = SAYS, unit = SAYS }
plain.system = SAYS
agent = { system = SAYS, examples = [{ prompt = SAYS, reply = SAYS }] }
code.system = SAYS
planner.system = SAYS
structured = { system = SAYS, fields.words = { type = "string", description = SAYS } }
workflow = [{ name = SAYS, kind = "reply", system = SAYS, message = SAYS }]
cases = [{ title = SAYS, prompt = SAYS, answer = SAYS, facts.workspace = "desk" }]
`;
const TOOLS = `
def echo(words: str) -> list:
    SAYS
    print(words)
    return [{words: words}, {words: [words]}]

def fail() -> str:
    SAYS
    raise ValueError(SAYS)
`;
const LESSON = `
format = 1
title = SAYS
summary = SAYS
minutes = 1
terms = [{ term = "trap", meaning = SAYS }, { term = SAYS, meaning = SAYS }]

[runs.one]
scenario = "bill"
prompt = SAYS
lanes = [{ bot = "plain", system = SAYS, replies = [{ reasoning = SAYS, text = SAYS }] }]

[[pages]]
phase = "predict"
title = SAYS
text = SAYS
show = { run = "one", step = "prompt" }
quiz.question = SAYS
quiz.choices = [
  { text = SAYS, why = SAYS, see = { run = "one" } },
  { text = "No", why = SAYS, see = { run = "one" }, right = true },
]

[[pages]]
phase = "change"
title = SAYS
text = "A [[trap]]."
button = SAYS
show = { run = "one" }
`;

function writeScenario(sandbox: Sandbox, text: string, more = ''): string {
  sandbox.write('hostile/tools.py', saying(text, TOOLS));
  sandbox.write('hostile/workspaces/desk.toml', saying(text, 'files."<i data-made>" = SAYS'));
  return dirname(sandbox.write('hostile/scenario.toml', more + saying(text, SCENARIO)));
}

/** Every tab of every step of a lane, and then its other views. */
async function readLane(page: Page, number: number) {
  const panel = page.getByRole('tabpanel');
  await page.getByRole('slider').focus();
  await page.keyboard.press(String(number));
  await page.keyboard.press('End');
  for (const step of await page.locator('section.chosen').getByRole('option').all()) {
    await step.dispatchEvent('click');
    await expect(step).toHaveAttribute('aria-selected', 'true');
    for (const title of await page.getByRole('tab').allInnerTexts()) {
      await page.getByRole('tab', { name: title, exact: true }).dispatchEvent('click');
      await expect(panel).toContainText(ONCE_FETCHED[title] ?? /\S/);
      await unfold(panel);
    }
  }
  await page.keyboard.press('End');
  for (const name of ['Waterfall', 'Sequence']) {
    await page.getByRole('radio', { name }).check();
    await expect(page.getByRole('region', { name }).getByRole('listbox')).toBeVisible();
  }
  await shows(page.getByRole('region', { name: 'Sequence' }));
  await expectHarmlessPicture(page, await saved(page, 'Save as SVG'));
  await page.getByRole('radio', { name: 'Cards' }).check();
}

function unfold(place: Locator) {
  return place
    .locator('details')
    .evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute('open', '')));
}

async function saved(page: Page, name: string): Promise<string> {
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name, exact: true }).click();
  return readFileSync(await (await downloading).path(), 'utf8');
}

/** A picture has no content policy to fall back on, and one stray control character breaks it. */
async function expectHarmlessPicture(page: Page, svg: string) {
  expect(svg).toContain(FORMULA);
  expect(svg).not.toMatch(CONTROL_CHARACTER);
  const faults = await page.evaluate((text) => {
    const picture = new DOMParser().parseFromString(text, 'image/svg+xml');
    const found = picture.querySelectorAll('parsererror, [data-made], script, image, a');
    return [...found].map(({ outerHTML }) => outerHTML);
  }, svg);
  expect(faults).toEqual([]);
}

async function peekAt(ui: Parts, button: Locator) {
  await button.first().click();
  await expect(ui.dialog).toBeVisible();
  await unfold(ui.dialog);
  await ui.dialog.press('Escape');
}

async function openExport(page: Page, ui: Parts, sandbox: Sandbox) {
  await ui.button('Export').click();
  await page.goto(pathToFileURL(await ui.saveExport(sandbox.folder)).href);
}

test('the watch notices a text that is taken for markup', async ({ page, hostile, harms }) => {
  await page.goto('data:text/html,<main></main>');
  await page.locator('main').evaluate((main, markup) => (main.innerHTML = markup), hostile);
  for (const harm of ['An element was made', 'The page fetched', 'A script ran'])
    await expect.poll(() => harms.join()).toContain(harm);
  await page.close();
  harms.length = 0;
});

test('a scenario, its tools and its models', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
  hostile,
}) => {
  const odds: [string, number][][] = [
    [
      [hostile, 0.6],
      [`${hostile}!`, 0.3],
    ],
  ];
  const planner = byRole(
    [
      plan(forAgent('task', hostile, { output: hostile, inputs: { [hostile]: hostile } })),
      review(hostile),
      { text: hostile },
    ],
    { [hostile]: [{ text: hostile }] },
  );
  model.script.models = null;
  model.script.plain = model.script.wording = { odds };
  model.script.form = { text: JSON.stringify({ words: hostile }) };
  model.script.reply = planner;
  model.script.code = inTurn(
    { text: `\`\`\`python\n${saying(hostile, 'print(echo(SAYS))')}\n\`\`\`` },
    { text: hostile },
  );
  model.script.agent = inTurn(
    { text: hostile, call: ['echo', { words: hostile }] },
    { call: ['fail', {}] },
    { call: [hostile, { [hostile]: hostile }] },
    { call: ['write_file', { path: '<i data-made>', text: `${hostile}!` }] },
    { text: `| ${hostile} |\n|-|\n| ${hostile} |\n\n\`\`\`${hostile}\n${hostile}` },
  );
  const lanes = ['plain', 'structured', 'workflow', 'agent', 'code', 'planner'].map(newLane);
  const call = callOn(await launch({ lanes, logprobs: true }));
  const scenario = await call({
    command: 'add_scenario_folder',
    folder: writeScenario(sandbox, hostile),
  });
  await page.reload();
  await ui.choose(scenario);
  await ui.button(/^Facts/).click();
  for (const name of ['Files', 'Settings of Agent', /^Setup/]) await peekAt(ui, ui.button(name));
  await ui.run();
  for (const number of lanes.keys()) await readLane(page, number + 1);
  await expect(page).toHaveTitle(/^=1\+1\P{Cc}* – Passlight$/u);

  await ui.steps('Planner').nth(1).click();
  await peekAt(ui, ui.button('Fork here'));
  await ui.button('Is this an agent?').click();
  await ui
    .button(/^(Show|Skip)/)
    .first()
    .click();
  await ui.button('Close the definitions').click();
  await ui.inspector.getByRole('button', { name: 'Diff' }).click();
  await ui.button('With Agent').click();
  await shows(page.getByRole('main'));

  await ui.button('Workshop').click();
  await shows(page.getByRole('main'));
  await ui
    .button(/^(Edit|Open)/)
    .first()
    .click();
  for (const name of ['Prompts', 'Tools', 'Stages', 'Cases', 'scenario.toml']) {
    await page.getByRole('tab', { name, exact: true }).click();
    await shows(page.getByRole('main'));
  }
  await shows(page.getByRole('textbox', { name: 'scenario.toml' }));

  await ui.button('Compare').click();
  await openExport(page, ui, sandbox);
  for (const number of [4, 6]) await readLane(page, number);
});

test('trials, their pictures and their spreadsheet', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
  hostile,
}) => {
  model.script.models = null;
  model.script.plain = { text: hostile };
  model.script.agent = inTurn({ call: [hostile, {}] }, { text: hostile });
  model.script.reply = ({ seed }) => (seed === 1 ? { refuse: 400, text: hostile } : undefined);
  const call = callOn(
    await launch({ model: `openai:${hostile}`, lanes: ['plain', 'agent'].map(newLane) }),
  );
  const scenario = await call({
    command: 'add_scenario_folder',
    folder: writeScenario(sandbox, hostile),
  });
  await page.reload();
  await ui.choose(scenario);
  await ui.button('Trials…').click();
  await ui.dialog.getByLabel('First seed').fill('0');
  await ui.dialog.getByLabel('Trials', { exact: true }).fill('3');
  await ui.button('Start trials').click();
  await expect(page.getByRole('region', { name: 'Progress' })).toContainText('Ended');
  const results = page.getByRole('region', { name: 'Results' });
  for (const chart of await results.getByRole('radio').all()) await chart.check();
  await peekAt(ui, ui.button(/^Agent: \d+ of/));

  await ui.button('Save as').click();
  await expectHarmlessPicture(page, await saved(page, 'SVG of every chart'));
  await ui.button('Save as').click();
  const csv = await saved(page, 'CSV');
  const cells = csv.match(/"(?:[^"]|"")*"|[^,\r\n]+/g) ?? [];
  expect(csv).toContain(FORMULA);
  expect(cells.filter((cell) => /^"?\s*[=+@-]/.test(cell))).toEqual([]);
  expect(csv).not.toMatch(CONTROL_CHARACTER);

  await ui.openModels('Any other server');
  await ui.openModels('Prices');
  await shows(page.getByRole('main'));
  await ui.openModels('Your models');
  await shows(page.getByRole('main'));
});

test('traces, and what the user writes on them', async ({ page, sandbox, launch, ui, hostile }) => {
  const log = { ...chatLog(hostile, { tool: hostile, result: hostile }), model: hostile };
  log.messages.push({ role: 'user', content: hostile }, { role: 'assistant', content: hostile });
  const spans = otlp(modelSpan(1, hostile, hostile), toolSpan(2, hostile, hostile), {
    ...toolSpan(3, '', ''),
    name: hostile,
    attributes: [{ key: hostile, value: { stringValue: hostile } }],
    status: { code: 2, message: hostile },
  });
  await launch();
  await ui.button('Import').click();
  const choosing = page.waitForEvent('filechooser');
  await ui.button('Choose files').click();
  const files = [JSON.stringify(log), spans, hostile].map((text, index) => ({
    name: `${index} ${hostile.replaceAll('/', '')}.json`,
    mimeType: 'application/json',
    buffer: Buffer.from(text),
  }));
  await (await choosing).setFiles(files);
  await shows(page.getByRole('dialog', { name: 'Import report' }));
  await page.keyboard.press('Escape');

  for (const row of [0, 1]) {
    await ui.button('Library').click();
    await ui.saved.nth(row).getByRole('button', { name: FORMULA }).first().click();
    await readLane(page, 1);
  }
  await stepsOn(page).numbered(2).click();
  await ui.button('Add a note').click();
  await ui.field('Note').fill(hostile);
  await ui.button('Save').click();
  await shows(ui.inspector.getByRole('note'));
  await ui.button('1 note').click();
  await ui.button('Find').click();
  await page.keyboard.insertText('data-made');
  await expect(page.getByRole('search')).toContainText('<img data-made');

  await ui.button('For the talk').click();
  await ui.button('Add to the running order').click();
  await ui.button('Talk').click();
  await ui.button('Add notes').click();
  await ui.field('Private notes').fill(hostile);
  const notes = await saved(page, 'Save the notes');
  expect(notes).toContain(FORMULA);
  expect(notes).not.toMatch(/(?<!\\)[<[]/);
  expect(notes).not.toMatch(CONTROL_CHARACTER);
  await ui.button('Present').click();
  await ui.button('My notes').click();
  await shows(page.getByRole('complementary', { name: 'My notes' }));
  await ui.button('Stop presenting').click();

  await ui.button('Library').click();
  for (const name of ['Rename', 'Tags']) {
    await ui.button(name).first().click();
    await ui.dialog.getByRole('textbox').fill(name === 'Tags' ? '<i data-made>' : hostile);
    await page.keyboard.press('Enter');
    await expect(ui.dialog).toHaveCount(0);
  }
  await peekAt(ui, ui.button('Delete'));
  await ui.button('Filter').click();
  await page.getByRole('searchbox').fill('onerror');
  await expect(ui.field('Found in').first()).toContainText('data-made');

  await ui.button('Compare').click();
  await openExport(page, ui, sandbox);
  await readLane(page, 1);
});

test('a lesson', async ({ page, sandbox, launch, ui, hostile }) => {
  sandbox.write(join('home', 'lessons', 'hostile.toml'), saying(hostile, LESSON));
  sandbox.write(join('home', 'lessons', 'faulty.toml'), saying(hostile, `SAYS = 1\n${LESSON}`));
  await launch();
  await ui.button('Lessons').click();
  await shows(page.getByRole('list', { name: 'Faulty files' }));
  await page
    .getByRole('listitem', { name: FORMULA })
    .getByRole('button', { name: 'Start' })
    .click();

  const panel = page.getByRole('complementary', { name: 'Lesson' });
  await panel.getByRole('group', { name: 'Choices' }).getByRole('button').first().click();
  await shows(panel.getByRole('list', { name: 'Choices' }));
  await readLane(page, 1);
  await panel.getByRole('button', { name: /^Page 2:/ }).click();
  await ui.button('trap').click();
  await expect(panel).toContainText(/trap.*=1\+1/s);
  await ui.button('Glossary').click();
  await shows(ui.dialog);
});

test('an MCP server', async ({ page, sandbox, launch, model, ui, hostile }) => {
  model.script.agent = inTurn(
    { call: ['say', { words: hostile }] },
    { call: ['complain', {}] },
    { text: hostile },
  );
  const call = callOn(await launch({ lanes: ['plain', 'agent'].map(newLane) }));
  const args = [resolve('tests/browser/hostile-server.js'), hostile];
  const server = { command: process.execPath, args, env: { SAYS: hostile } };
  await call({ command: 'add_mcp_servers', json: JSON.stringify({ mcpServers: { server } }) });
  await ui.button('Workshop').click();
  await ui.button('Start…').click();
  await shows(ui.dialog);
  await ui.button('Agree and start').click();
  await page.getByText('2 tools').click();
  await ui.field('Run without asking: complain').check();
  await unfold(page.getByRole('main'));

  const folder = writeScenario(sandbox, hostile, 'mcp_tools = ["server"]');
  const scenario = await call({ command: 'add_scenario_folder', folder });
  await page.reload();
  await ui.choose(scenario);
  await ui.untilSaved(async () => {
    await ui.start();
    await shows(page.getByRole('form', { name: 'Agent needs your approval' }));
    await peekAt(ui, ui.button('Edit'));
    await ui.button('Allow').click();
  });
  await readLane(page, 2);
});

test('the model’s seat, and a paused step', async ({ page, launch, ui, hostile }) => {
  await launch();
  await ui.prompt.fill(hostile);
  await ui.button('Be the model').click();
  await ui.button('Be the model of Plain call').click();
  await shows(ui.seat);
  await ui.seat.getByRole('textbox').first().fill(hostile);
  await ui.button('Send reply').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await shows(ui.steps('Plain call').nth(1));

  await ui.breakAt('At the start');
  await ui.start();
  await peekAt(ui, ui.button('Edit step'));
});
