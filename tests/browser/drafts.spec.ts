import { newLane } from '../../ui/src/run/settings/lanes';
import { inTurn } from '../support/model-server';
import { expect, test, type Parts } from './fixtures';

async function lookElsewhere(ui: Parts) {
  await ui.button('Lessons').click();
  await ui.button('Glossary').waitFor();
  await ui.button('Compare').click();
}

test('a reply in the seat waits while the user looks elsewhere, and goes once sent', async ({
  launch,
  ui,
}) => {
  await launch();
  await ui.button('Be the model').click();
  await ui.button('Be the model of Agent').click();
  await ui.field('Text of the reply').fill('First the tip.');
  await ui.button('Call calculate_total_with_tip').click();
  await ui.field('bill amount').fill('$2,300');
  await ui.field('tip rate').fill('18%');
  await ui.button('Look at the lanes').click();
  await ui.button('Take the seat').click();
  await lookElsewhere(ui);
  await expect(ui.field('Text of the reply')).toHaveValue('First the tip.');
  await ui.button('Send reply').click();
  await expect(ui.seat).toContainText('2714');
  await expect(ui.field('Text of the reply')).toHaveValue('');
});

test('an answer to a run waits too', async ({ launch, model, ui }) => {
  model.script.agent = inTurn(
    { call: ['delete_file', { path: 'build.log' }] },
    { text: JSON.stringify({ status: 'question', message: 'Which, then?' }) },
  );
  await launch({ lanes: ['agent', 'plain'].map(newLane) });
  await ui.choose('tidy-files', 'junk');
  await ui.start();
  for (const name of ['Reason to deny', 'Your answer']) {
    await ui.field(name).fill('Not that one.');
    await lookElsewhere(ui);
    await expect(ui.field(name)).toHaveValue('Not that one.');
    if (name === 'Reason to deny') await ui.button('Deny').click();
  }
});

test('a follow-up and a prompt wait while another run is looked at', async ({ launch, ui }) => {
  await launch();
  await ui.run();
  await ui.field('Follow-up').fill('And for ten?');
  await ui.prompt.fill('Split $90 in three.');
  await ui.choose('mood');
  await expect(ui.prompt).not.toHaveValue(/\$90/);
  await ui.choose('bill');
  await expect(ui.prompt).toHaveValue('Split $90 in three.');

  await ui.button('Library').click();
  await ui.saved.getByRole('button').first().click();
  await expect(ui.field('Follow-up')).toHaveValue('And for ten?');
  await ui.field('Case').selectOption({ label: 'Not run: Split $90 in three.' });
  await expect(ui.prompt).toHaveValue('Split $90 in three.');
});

test('Setup keeps its fields on the way to a new model, whose pasted key is used', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  const key = 'sk-test-0123456789';
  sandbox.env.ANTHROPIC_BASE_URL = model.url;
  model.script.key = key;
  await launch();
  await ui.setup.click();
  await ui.field('Pass limit').fill('5');
  await ui.button('Add a model or a key').click();
  await ui.openModels('Anthropic');
  await ui.field('API key').fill(key);
  await ui.field('Model').fill('other');
  await lookElsewhere(ui);
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
    key,
  );
  await ui.openModels('Anthropic');
  await ui.button('Use this model').click();
  await expect(ui.setup).toContainText('other');

  await ui.setup.click();
  await expect(ui.dialog).toContainText('Your unsaved changes are still here');
  await expect(ui.field('Pass limit')).toHaveValue('5');
  await ui.button('Save').click();
  await expect(ui.dialog).toHaveCount(0);
  await expect(ui.setup).toContainText('other');
  await ui.run();
  await expect(ui.score('Agent')).toContainText('Correct');
});

test('Setup keeps a lane’s own fields while the lanes change', async ({ page, launch, ui }) => {
  const seed = (name: string) => ui.dialog.getByRole('group', { name }).getByLabel('Seed');
  await launch();
  await ui.setup.click();
  await page.getByText('Give a lane its own').click();
  await seed('Agent').fill('7');
  await page.keyboard.press('Escape');
  await ui.button('Add a lane').click();
  for (const title of ['Program', 'Agent']) await ui.button(`Add ${title}`).click();
  await expect(ui.button(/^Settings of/)).toHaveCount(5);
  await page.keyboard.press('Escape');

  await ui.setup.click();
  await expect(seed('Agent A')).toHaveValue('7');
  await expect(seed('Agent B')).toHaveValue('');
  await ui.button('Make them alike').click();
  await page.keyboard.press('Escape');
  await ui.setup.click();
  await expect(seed('Agent A')).toHaveCount(0);
  await expect(ui.dialog).not.toContainText('Your unsaved changes are still here');
});

test('Escape keeps what is typed in a dialog, and Cancel discards it', async ({
  page,
  launch,
  ui,
}) => {
  async function check(opener: string | RegExp, name: string) {
    const field = ui.dialog.getByRole('textbox', { name, exact: true });
    await ui.button(opener).click();
    const before = await field.inputValue();
    await field.fill('123');
    for (const [leave, left] of [
      [() => page.keyboard.press('Escape'), '123'],
      [() => ui.button('Cancel').click(), before],
    ] as const) {
      await leave();
      await expect(ui.dialog).toHaveCount(0);
      await ui.button(opener).click();
      await expect(field).toHaveValue(left);
    }
    await ui.button('Cancel').click();
  }

  await launch();
  await ui.run();
  await check('Trials…', 'Trials');
  await check('Settings of Agent', 'System prompt');
  await ui.steps('Agent').filter({ hasText: 'Tool returns' }).first().click();
  await check('Fork here', 'Result');
  await ui.steps('Agent').first().click();
  await check('Fork here', 'New prompt');
  await ui.button('Library').click();
  await check('Tags', 'Tags, with commas between');
  await check('Rename', 'Title');
  await ui.openModels('Prices');
  await check('Add a price', 'Input');
});
