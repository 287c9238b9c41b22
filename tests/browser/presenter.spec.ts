import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { callOn } from '../support/api';
import { FOREVER } from '../support/model-server';
import { expect, test, type Parts } from './fixtures';

const isFullScreen = (page: Page) => page.evaluate(() => document.fullscreenElement !== null);
const placeOf = (page: Page) => page.getByRole('navigation', { name: 'Running order' });
const rowsOf = (page: Page) =>
  page.getByRole('region', { name: 'Running order' }).getByRole('listitem');

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function forTheTalk(ui: Parts, action: string) {
  await ui.button('For the talk').click();
  await ui.button(action).click();
}

test('presenting is full screen and large, and hides settings and what lies ahead', async ({
  page,
  launch,
  ui,
}) => {
  const typeSize = () => page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
  await launch();
  await ui.run();
  const usual = await typeSize();

  await press(page, 'F5');
  await expect.poll(() => isFullScreen(page)).toBe(true);
  expect(await typeSize()).toBeGreaterThan(usual * 1.2);
  await expect(ui.button(/^(Setup|Models|Add a lane|Import|For the talk)/)).toHaveCount(0);
  await expect(ui.steps('Agent')).toHaveCount(1);
  await expect(page.getByRole('main')).not.toContainText(/Correct|Wrong|135\.7/);

  // A clicker works wherever the focus is.
  await ui.field('Case').focus();
  await press(page, 'PageDown', 'ArrowRight', 'PageDown', 'PageUp');
  await expect(ui.inspector).toContainText('The host ran calculate_total_with_tip');
  await expect(ui.steps('Agent')).toHaveCount(3);

  for (const key of ['b', '.']) {
    await press(page, key);
    await expect(ui.button('Show the screen again')).toBeInViewport({ ratio: 1 });
    await press(page, 'PageDown');
    await expect(ui.button('Show the screen again')).toHaveCount(0);
  }
  await expect(ui.steps('Agent')).toHaveCount(3);

  await press(page, 'Escape');
  await expect(ui.setup).toBeVisible();
  await expect.poll(() => isFullScreen(page)).toBe(false);
  await press(page, 'F5');
  await expect(ui.steps('Agent')).toHaveCount(3);
  await press(page, 'End');
  await expect(ui.score('Agent')).toContainText('Correct');
});

test('one key cancels a stalled run and shows its recording, labelled', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  const label = page.getByRole('status').filter({ hasText: 'Recording, not live' });
  async function stallAndSwitch() {
    await ui.start();
    await expect(ui.button(/^Switch to the recording/)).toBeVisible();
    await expect(label).toHaveCount(0);
    await press(page, 'r');
  }
  await launch();
  await ui.run();
  await forTheTalk(ui, 'Pin as a rehearsal');
  await expect(page.getByText('It is pinned as a rehearsal.')).toBeVisible();
  model.script.reply = () => ({ text: 'Let me', holdUntil: FOREVER });

  await press(page, 'F5');
  await stallAndSwitch();
  await expect(label).toContainText('a rehearsal from');
  await expect(label).not.toContainText('differs');
  await expect(ui.steps('Agent')).toHaveCount(1);
  await expect.poll(() => sandbox.passlight('list', '--json')).toContain('cancelled');

  await ui.prompt.fill('Split $90 between three.');
  await stallAndSwitch();
  await expect(label).toContainText(/Its prompt differs.*Split \$90 between three/s);

  await ui.choose('weather');
  await stallAndSwitch();
  await expect(label).toContainText('an example that was recorded earlier');

  await press(page, 'Escape');
  await ui.button('Talk').click();
  await ui.button('Unpin').click();
  await expect(page.getByRole('region', { name: 'Rehearsals' }).getByRole('list')).toHaveCount(0);
});

test('a running order is arranged, kept and clicked through, and its notes stay private', async ({
  page,
  launch,
  ui,
}) => {
  const secret = 'Ask who has tipped.';
  const rows = rowsOf(page);
  const call = callOn(await launch());
  await forTheTalk(ui, 'Add to the running order');
  await ui.button('Talk').click();
  await ui.button('Add').click();
  await ui.dialog.getByRole('checkbox', { name: /Page 1$/ }).check();
  await ui.change('Sets of trials');
  await ui.dialog.getByRole('checkbox').check();
  await ui.button('Add 2 items').click();
  // The rows show behind the dialog, but take no typing until they are saved and it closes.
  await expect(ui.dialog).toHaveCount(0);
  await expect(rows).toContainText(['Comparison', 'Lesson, page 1', 'Trials']);

  await rows.first().getByLabel('Title').fill('The bill');
  await press(page, 'Enter', 'Alt+ArrowDown', 'Alt+ArrowDown', 'Alt+ArrowUp');
  await expect(rows).toContainText(['Lesson', 'Comparison', 'Trials']);
  await rows.first().getByRole('button', { name: 'Remove' }).click();
  await expect(rows).toHaveCount(2);
  await ui.button('Undo').press('Enter');
  await rows.nth(1).getByRole('button', { name: 'Add notes' }).click();
  await ui.field('Private notes').fill(secret);
  const downloading = page.waitForEvent('download');
  await ui.button('Save the notes').click();
  const sheet = readFileSync(await (await downloading).path(), 'utf8');
  expect(sheet).toContain(`## 2. The bill\n\n_Comparison_\n\n${secret}`);

  // A user who reloaded before the notes were saved would be warned, but Playwright goes ahead.
  await expect.poll(async () => (await call({ command: 'talk' })).items[1]?.notes).toBe(secret);
  await page.reload();
  await ui.button('Talk').click();
  await expect(rows).toContainText(['Lesson', 'Comparison', 'Trials']);
  await expect(ui.field('Private notes')).toHaveCount(0);

  await press(page, 'F5');
  await expect(placeOf(page)).toContainText('1 / 3');
  // Presses that come while an item is opening wait for it. This page's run has one step left.
  await press(page, 'PageDown', 'PageDown');
  await expect(placeOf(page)).toContainText(/2 \/ 3.*The bill/s);
  await expect(ui.steps('Agent')).toHaveCount(1);
  await expect(page.locator('body')).not.toContainText(secret);
  await press(page, 'm');
  await expect(page.getByRole('complementary', { name: 'My notes' })).toContainText(secret);

  await press(page, 'End', 'PageDown');
  await expect(placeOf(page)).toContainText('3 / 3');
  await expect(page.getByRole('complementary', { name: 'My notes' })).toHaveCount(0);
  await expect(ui.button('Show the conclusion')).toBeVisible();
  await press(page, 'PageDown');
  await expect(ui.button('Show the conclusion')).toHaveCount(0);
  await press(page, 'PageUp');
  await expect(placeOf(page)).toContainText('2 / 3');
  await expect(ui.score('Agent')).toContainText('Correct');
});

test('the readiness check warms the model, and names what needs the network', async ({
  page,
  launch,
  model,
  sandbox,
  ui,
}) => {
  const readiness = page.getByRole('region', { name: 'Readiness' });
  await launch();
  await ui.button('Talk').click();
  await ui.button('Check readiness').click();
  await expect(readiness).toContainText('Everything works with the network down.');
  expect(model.requests.filter(({ body }) => body?.messages)).toHaveLength(3);

  await ui.openModels('Inside Passlight');
  await ui.row('Local models', 'SmolLM2 135M').getByRole('button', { name: 'Use' }).click();
  await expect(ui.setup).toContainText('SmolLM2 135M');
  await ui.button('Talk').click();
  await ui.button('Check readiness').click();
  await expect(readiness).toContainText(/Needs the network: SmolLM2 135M/);
  expect(sandbox.strays).toEqual([]);
});

test('votes and progress are reset only after asking', async ({ launch, sandbox, ui }) => {
  const before = { lessons: { '3-tools': { page: 2 } }, votes: { run: { yes: 7 } } };
  const file = sandbox.write('home/audience.json', JSON.stringify(before));
  const saved = () => JSON.parse(readFileSync(file, 'utf8'));
  await launch();
  await ui.button('Talk').click();
  await ui.button('Reset votes and progress').click();
  await ui.button('Cancel').click();
  expect(saved()).toEqual(before);

  await ui.button('Reset votes and progress').click();
  await ui.button('Reset').click();
  await expect.poll(saved).toEqual({ lessons: {}, votes: {} });
});

test('the clicker plays a lesson, whose own run is its recording', async ({
  page,
  launch,
  model,
  ui,
}) => {
  const lesson = page.getByRole('complementary', { name: 'Lesson' });
  await launch();
  await ui.button('Lessons').click();
  await page.getByRole('listitem', { name: 'Who runs the tool?' }).getByText('Start').click();
  await expect(ui.lane('Plain call')).toBeVisible();
  await press(page, 'F5', 'PageDown', 'PageDown');
  await expect(lesson).toContainText('The host acts');
  await press(page, 'PageUp');
  await expect(lesson).toContainText('The model asks');

  model.script.reply = () => ({ holdUntil: FOREVER });
  await ui.button('Run it live').click();
  await expect(ui.button(/^Switch to the recording/)).toBeVisible();
  await press(page, 'r');
  await expect(page.getByText('Recording, not live.')).toBeVisible();
  await expect(ui.inspector).toContainText('get_weather');
  await press(page, 'PageDown');
  await expect(page.getByText('Recording, not live.')).toHaveCount(0);

  await press(page, ...Array<string>(30).fill('PageDown'));
  await expect(ui.button('Finish')).toBeVisible();
});
