import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { ADD_TIP, ANSWER, inTurn } from '../support/model-server';
import { expect, test, type Parts } from './fixtures';
import { importText, stepsOn, VOYAGE } from './voyage';

const atStep = (ui: Parts, number: number) =>
  expect(ui.slider).toHaveAttribute('aria-valuenow', String(number));

const marked = (page: Page) =>
  page.evaluate(() => [...new Set([...(CSS.highlights.get('found') ?? [])].map(String))]);

async function writeNote(ui: Parts, button: string, text: string, confirm = 'Save') {
  await ui.button(button).click();
  await ui.field('Note').fill(text);
  await ui.button(confirm).click();
  await expect(ui.dialog).toHaveCount(0);
}

test('find goes from step to step, and quotes what is folded', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const bar = page.getByRole('search');
  importText(sandbox, VOYAGE);
  await launch();
  await atStep(ui, 14);
  await page.keyboard.press('/');
  await page.keyboard.type('GALE');
  await expect(bar).toContainText('1 of 2 steps');
  await expect(bar).toContainText('Then a gale.');
  await atStep(ui, 5);
  await expect.poll(() => marked(page)).toEqual(['gale']);

  await page.keyboard.press('Enter');
  await atStep(ui, 6);
  await page.keyboard.press('Enter');
  await atStep(ui, 5);
  await page.keyboard.press('Shift+Enter');
  await atStep(ui, 6);

  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('kraken');
  await expect(bar).toContainText('No step has this');
  await page.keyboard.press('Escape');
  await expect(bar).toHaveCount(0);
  expect(await marked(page)).toEqual([]);
  await page.keyboard.press('Home');
  await atStep(ui, 1);
});

test('errors and findings lead to their steps', async ({ page, sandbox, launch, ui }) => {
  importText(sandbox, VOYAGE);
  await launch();
  await ui.button('Next error').click();
  await atStep(ui, 3);
  await page.keyboard.press('e');
  await atStep(ui, 11);

  await ui.button('4 findings').click();
  await expect(ui.button(/^forecast failed once/)).toContainText('Step 3');
  await expect(ui.button(/^radio was left without a result/)).toContainText('Step 13');
  const repeated = ui.button(/^forecast was called 2 times/);
  await expect(repeated).toContainText('Steps 3 and 5');
  await repeated.click();
  await atStep(ui, 3);
  await ui.button('4 findings').click();
  await repeated.click();
  await atStep(ui, 5);
});

test('a run made here has its findings once it ends', async ({ launch, model, ui }) => {
  model.script.agent = inTurn(ADD_TIP, ADD_TIP, ANSWER);
  await launch({ lanes: [newLane('agent')] });
  await expect(ui.button('Find')).toBeVisible();
  await expect(ui.button('Add a note')).toHaveCount(0);
  await ui.run();
  await ui.button('1 finding').click();
  await ui.button(/^calculate_total_with_tip was called 2 times/).click();
  await atStep(ui, 3);
  await expect(ui.button('Next error')).toHaveCount(0);
});

test('a note is kept, found, changed and removed', async ({ page, sandbox, launch, ui }) => {
  const steps = stepsOn(page);
  importText(sandbox, VOYAGE);
  await launch();
  await steps.numbered(3).click();
  await writeNote(ui, 'Add a note', 'Tell the <b>skipper</b>');
  await steps.numbered(1).click();
  await writeNote(ui, 'Add a note', 'For week 3');

  await page.reload();
  await expect(steps.numbered(1)).toContainText('For week 3');
  await ui.button('2 notes').click();
  await ui.button(/^Tell the/).click();
  await atStep(ui, 3);
  await expect(ui.inspector.getByRole('note')).toHaveText('Tell the <b>skipper</b>');
  await writeNote(ui, 'Edit the note', 'Tell the bosun');

  await page.keyboard.press('End');
  await ui.button('Library').click();
  await page.getByRole('searchbox').fill('bosun');
  await page.getByRole('group', { name: 'Found in' }).getByRole('button').click();
  await atStep(ui, 3);
  await expect(page.getByRole('search')).toContainText('1 of 1 step');

  await writeNote(ui, 'Edit the note', '', 'Remove the note');
  await page.reload();
  await expect(ui.button('1 note')).toBeVisible();
  await expect(page.getByRole('note')).toHaveText(['For week 3']);
});

test('an exported page can be read and searched, and not changed', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const steps = stepsOn(page);
  importText(sandbox, VOYAGE);
  await launch();
  await steps.numbered(4).click();
  await writeNote(ui, 'Add a note', 'The same call again');
  await ui.button('Export').click();
  await page.getByRole('checkbox', { name: 'Include your 1 note' }).check();
  await page.goto(pathToFileURL(await ui.saveExport(sandbox.folder)).href);

  await ui.button('1 note').click();
  await ui.button(/^The same call again/).click();
  await expect(ui.inspector.getByRole('note')).toHaveText('The same call again');
  await page.keyboard.press('f');
  await expect(ui.dialog).toHaveCount(0);
  await expect(ui.button(/Continue from here|Edit the note|New comparison/)).toHaveCount(0);

  await expect(ui.button('4 findings')).toBeVisible();
  await page.keyboard.press('e');
  await atStep(ui, 11);
  await page.keyboard.press('/');
  await page.keyboard.type('my route');
  await atStep(ui, 7);
  await expect(ui.inspector.locator('img')).toHaveJSProperty('naturalWidth', 1);
  await steps.numbered(1).click();
  await ui.tab('Raw').click();
  await expect(ui.inspector).toContainText('Kittiwake');
});
