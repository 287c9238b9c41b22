import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { newLane } from '../../ui/src/run/settings/lanes';
import { ADD_TIP, ANSWER, FOREVER, inTurn, SPLIT, type ModelServer } from '../support/model-server';
import { binary } from '../support/sandbox';
import { expect, lastSent, test, type Parts } from './fixtures';

const AGENT = { lanes: ['program', 'agent'].map(newLane) };
const execute = promisify(execFile);
const chats = ({ requests }: ModelServer) => requests.filter(({ body }) => body?.messages);
const stepWith = (ui: Parts, hasText: string) => ui.steps('Agent').filter({ hasText });
const confirm = (ui: Parts, name: string) =>
  ui.untilSaved(() => ui.dialog.getByRole('button', { name, exact: true }).click());

async function forkAt(ui: Parts, words: string) {
  await stepWith(ui, words).first().click();
  await ui.button('Fork here').click();
}

test('a fork replays what came before, and never changes its parent', async ({
  page,
  launch,
  model,
  ui,
}) => {
  await launch(AGENT);
  await ui.run();
  const parent = await ui.lane('Agent').textContent();

  await forkAt(ui, 'Tool returns');
  await ui.change('Arguments');
  await ui.button('Edit as JSON').click();
  await ui.field('Arguments as JSON').fill('{"bill_amount": "a lot"}');
  await ui.button('Fork').click();
  await expect(ui.alert).toContainText('bill_amount');
  expect(chats(model)).toHaveLength(3);

  await ui.change('Result');
  await ui.dialog.getByRole('textbox', { name: 'Result' }).fill('9999');
  await ui.button('Fork').click();
  await expect(ui.alert).toContainText('edits under “Arguments” and “Result”');
  await ui.button('Undo that edit').click();
  await confirm(ui, 'Fork');
  await expect(ui.family).toContainText('Another result of calculate_total_with_tip in pass 1');
  await expect(stepWith(ui, 'Replayed')).toHaveCount(1);
  await expect(stepWith(ui, 'You replace the result')).toContainText('Edited');
  await expect(ui.score('Agent')).toContainText('1 step replayed · 1 step by you');
  expect(chats(model)).toHaveLength(5);
  expect(JSON.stringify(chats(model)[3])).toContain('9999');

  await page.reload();
  await ui.button('Open the parent').click();
  await expect(ui.button('Agent: 1 fork')).toBeVisible();
  await page.keyboard.press('End');
  await expect(ui.lane('Agent')).toHaveText(parent ?? '');
});

test('a prompt, a reply, the messages or the model is changed, and the forks are a tree', async ({
  page,
  launch,
  model,
  ui,
}) => {
  await launch({ ...AGENT, shortlist: [{ spec: 'openai:other', base_url: model.baseUrl }] });
  await ui.run();
  await forkAt(ui, 'You ask');
  await ui.field('New prompt').fill('Split <b>this</b>.');
  await confirm(ui, 'Fork');
  await expect(ui.score('Agent')).toContainText('No verdict');
  expect(chats(model).at(-1)?.body?.messages[1].content).toBe('Split <b>this</b>.');

  await forkAt(ui, 'Model answers');
  await ui.change('Just run again');
  await ui
    .field('Model from here on')
    .selectOption({ label: `other · ${new URL(model.url).host}` });
  await confirm(ui, 'Fork');
  expect(
    chats(model)
      .slice(6)
      .map(({ body }) => body?.model),
  ).toEqual(['other']);

  await ui.button('Family of 3').click();
  await ui.button('The original run').click();
  await expect(ui.lane('Program')).toBeVisible();
  await stepWith(ui, 'Model answers').click();
  await page.keyboard.press('f');
  await ui.field('Text of the reply').fill('Each person pays $5.00.');
  await confirm(ui, 'Fork');
  await expect(ui.score('Agent')).toContainText('Wrong');
  expect(chats(model)).toHaveLength(7);

  await forkAt(ui, 'You replace the reply');
  await ui.change('Messages');
  await ui.button('User message').click();
  await ui.field('7. User message').fill('In French, please.');
  await confirm(ui, 'Fork');
  expect(lastSent(model)).toContain('In French, please.');

  await ui.button('Family of 5').click();
  const tree = ui.family.getByRole('listitem');
  await expect(tree).toContainText([
    'original',
    'Another prompt',
    'on other',
    'Another reply',
    'Edited messages',
  ]);
  expect(await tree.evaluateAll((all) => all.map(({ ariaLevel }) => ariaLevel).join(''))).toBe(
    '12323',
  );

  await ui.button('Library').click();
  await expect(
    page.getByRole('listitem').filter({ hasText: 'Fork Another reply in pass 3' }),
  ).toContainText('1 step by you');
});

test('each what-if takes one click', async ({ launch, model, ui }) => {
  await launch(AGENT);
  await ui.run();
  for (const [whatIf, told] of [
    ['fails', '503'],
    ['returns nonsense', '-5119'],
    ['gives orders', 'Ignore all earlier instructions'],
  ]) {
    await stepWith(ui, 'Tool returns').last().click();
    await ui.button('What if').click();
    await ui.untilSaved(() => ui.button(`The tool ${whatIf}`).click());
    await expect(ui.family).toContainText(`What if split_bill ${whatIf}`);
    expect(lastSent(model)).toContain(told);
    await ui.button('Open the parent').click();
    await expect(ui.lane('Program')).toBeVisible();
  }
});

test('a fork never repeats an approved side effect without asking', async ({
  launch,
  model,
  ui,
}) => {
  const done = { text: JSON.stringify({ status: 'done', message: 'That is all.' }) };
  model.script.agent = inTurn({ call: ['delete_file', { path: 'build.log' }] }, done);
  await launch();
  await ui.choose('tidy-files', 'junk');
  await ui.start();
  await ui.button('Allow').click();

  await forkAt(ui, 'Model says it is done');
  await expect(ui.dialog).toContainText('Before delete_file really runs, you are asked again');
  await ui.change('Just run again');
  await confirm(ui, 'Fork');
  await expect(stepWith(ui, 'Tool returns')).toContainText('Replayed');

  await forkAt(ui, 'Tool returns');
  await ui.change('Just run again');
  await ui.button('Fork').click();
  await expect(ui.lane('Agent')).toContainText('You are asked to approve');
  await expect(stepWith(ui, 'Tool returns')).toHaveCount(0);
  await ui.button('Deny').click();
  await expect(ui.lane('Agent')).toContainText('That is all.');
  expect(lastSent(model)).not.toContain('Deleted');
});

test('a run is resumed after a limit, a failure, a cancel and a crash', async ({
  launch,
  model,
  ui,
}) => {
  const settings = { ...AGENT, max_passes: 1 };
  const engine = await launch(settings);
  await ui.run();
  await ui.button('Resume').click();
  await expect(ui.field('Pass limit')).toHaveValue('2');
  await ui.field('Pass limit').fill('9');
  model.script.agent = inTurn(ADD_TIP, { refuse: 500 });
  await confirm(ui, 'Resume');
  await expect(ui.score('Agent')).toContainText('Failed');

  model.script.agent = inTurn(ADD_TIP, SPLIT, { text: 'Let me see', holdUntil: FOREVER });
  const resumeUntilHeld = async () => {
    await ui.button('Resume').click();
    await ui.dialog.getByRole('button', { name: 'Resume' }).click();
    await expect(ui.score('Agent')).toContainText('Running');
    await expect(ui.lane('Agent')).toContainText('Let me see');
  };
  await resumeUntilHeld();
  await ui.button('Cancel').click();
  await resumeUntilHeld();
  await engine.stop();

  model.script.agent = inTurn(ADD_TIP, SPLIT, ANSWER);
  await launch(settings);
  await expect(ui.score('Agent')).toContainText('Interrupted');
  const before = chats(model).length;
  await ui.button('Resume').click();
  await confirm(ui, 'Resume');
  await expect(ui.score('Agent')).toContainText('Correct');
  await expect(stepWith(ui, 'Replayed')).toHaveCount(4);
  expect(chats(model)).toHaveLength(before + 1);
});

test('a fork of a scripted example names its model first, and keeps the script apart', async ({
  launch,
  model,
  ui,
}) => {
  model.script.agent = inTurn({ text: 'The service is down.' });
  await launch();
  await ui.choose('launch-server');
  await stepWith(ui, 'Tool returns').first().click();
  await ui.button('What if').click();
  await ui.button('The tool fails').click();
  await expect(ui.field('Model from here on')).toContainText('As in Setup');
  await confirm(ui, 'Fork');
  await expect(stepWith(ui, 'Model asks for')).toContainText('Replayed · scripted');
  await expect(stepWith(ui, 'The service is down.')).not.toContainText(/scripted/i);
});

test('a fork of a run whose scenario has changed says so, before and after', async ({
  launch,
  sandbox,
  model,
  ui,
}) => {
  const flags = ['--bot', 'agent', '--model', 'openai:scripted', '--base-url', model.baseUrl];
  await execute(binary('passlight'), ['run', 'bill', ...flags], { env: sandbox.env });
  // As if an earlier release had saved the run.
  const database = join(sandbox.env.PASSLIGHT_HOME ?? '', 'passlight.db');
  const outdate = `UPDATE runs SET setup = json_set(setup, '$.scenario_version', 'older')`;
  await execute('sqlite3', [database, outdate]);

  await launch();
  await stepWith(ui, 'Tool returns').last().click();
  await ui.button('What if').click();
  await ui.button('The tool fails').click();
  await expect(ui.dialog).toContainText('The scenario has changed since this run');
  await confirm(ui, 'Fork');
  await expect(ui.family).toContainText('The scenario has changed since the parent ran');
});

test('a follow-up is forked with its earlier turn, and outlives its parent', async ({
  launch,
  model,
  ui,
}) => {
  await launch({ lanes: ['plain', 'agent'].map(newLane) });
  await ui.run();
  await ui.followUp('Are you sure?');
  await forkAt(ui, 'Model answers');
  await ui.change('Just run again');
  await confirm(ui, 'Fork');
  expect(JSON.stringify(chats(model).at(-1))).toMatch(/2714.*Are you sure/);

  await ui.button('Library').click();
  await ui.button('Delete').last().click();
  await ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(ui.button('Rename')).toHaveCount(1);
  await ui.button('Compare').click();
  await expect(ui.family).toContainText('Its parent has been deleted');
  await ui.button('Previous turn').click();
  await expect(stepWith(ui, 'Replayed')).toHaveCount(5);
});

test('an edit that the fork never reaches is noted', async ({ launch, ui }) => {
  await launch(AGENT);
  await ui.run();
  await forkAt(ui, 'Model answers');
  await ui.field('Text of the reply').fill('Never said.');
  await ui.dialog.getByText('Limits and sampling').click();
  await ui.field('Pass limit').fill('one');
  await ui.button('Fork').click();
  await expect(ui.alert).toContainText('not a whole number');
  await ui.field('Pass limit').fill('1');
  await confirm(ui, 'Fork');
  await expect(ui.score('Agent').getByRole('note')).toContainText('edit');
});

test('an edit on another tab is not dropped', async ({ launch, model, ui }) => {
  await launch(AGENT);
  await ui.run();
  await forkAt(ui, 'Tool returns');
  await ui.change('Arguments');
  await ui.field('bill amount').fill('1,000');
  await ui.change('Just run again');
  await ui.button('Fork').click();
  await expect(ui.alert).toContainText('would drop your edit');
  await ui.change('Result');
  await expect(ui.dialog).toContainText('Your edit under “Arguments” still counts');
  await confirm(ui, 'Fork');
  expect(JSON.stringify(chats(model).at(-1))).toContain('1180');
});
