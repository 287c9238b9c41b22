import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { binary } from '../support/sandbox';
import { expect, test } from './fixtures';

const saved = (page: Page) =>
  page.getByRole('region', { name: 'Saved comparisons' }).getByRole('listitem');

test('a comparison can be renamed, found and reopened', async ({ page, launch, ui }) => {
  await launch();
  await ui.run();
  await ui.prompt.fill('A second question');
  await ui.run();
  await ui.button('Library').click();
  await expect(saved(page)).toHaveCount(2);

  await saved(page).last().getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('Title').fill('Monday’s class');
  await page.keyboard.press('Enter');
  await expect(ui.dialog).toHaveCount(0);
  await page.getByRole('searchbox').fill('monday');
  await expect(saved(page)).toHaveCount(1);

  await ui.button('Monday’s class').click();
  await expect(ui.score('Plain call')).toContainText('$129.00');
  await expect(ui.prompt).toHaveValue(/2,?300/);
});

test('deleting asks first, and can take one run or all', async ({ page, launch, ui }) => {
  const askToDelete = () => saved(page).getByRole('button', { name: 'Delete' }).click();
  const confirm = () => ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await launch();
  await ui.run();
  await ui.button('Library').click();

  await askToDelete();
  await page.keyboard.press('Escape');
  await askToDelete();
  await page.getByLabel('Only the workflow run').check();
  await confirm();
  await expect(saved(page).getByRole('term')).toHaveText(['Plain call', 'Agent']);
  await ui.button('Compare').click();
  await expect(page.getByRole('listbox')).toHaveCount(2);

  await ui.button('Library').click();
  await askToDelete();
  await confirm();
  await expect(page.getByText('Nothing yet.')).toBeVisible();
  await ui.button('Compare').click();
  await expect(page.getByText('Recorded example', { exact: true })).toBeVisible();
});

test('a long library comes a page at a time', async ({ page, sandbox, launch, model, ui }) => {
  const flags = ['--bot', 'plain', '--model', 'openai:scripted', '--base-url', model.baseUrl];
  for (let made = 0; made < 27; made++) {
    await promisify(execFile)(binary('passlight'), ['run', 'bill', ...flags], { env: sandbox.env });
  }
  await launch();
  await ui.button('Library').click();
  await expect(saved(page)).toHaveCount(25);
  await ui.button('Show more').click();
  await expect(saved(page)).toHaveCount(27);
  await expect(ui.button('Show more')).toHaveCount(0);
});

test('opening a comparison brings back its lanes, and leaves the saved ones alone', async ({
  page,
  launch,
  model,
  ui,
}) => {
  const lanes = ui.button(/^Settings of/);
  const brief = { ...newLane('agent'), seed: 7, system_prompts: { 'bill/agent': 'Be brief.' } };
  await launch({ lanes: [newLane('plain'), newLane('workflow'), brief] });
  await ui.run();
  await ui.button('Remove Agent').click();
  await expect(lanes).toHaveCount(2);

  await ui.button('Library').click();
  await saved(page).getByRole('button').first().click();
  await expect(lanes).toHaveText(['Plain call', 'Workflow', 'Agent']);
  model.requests.length = 0;
  await ui.run();
  const seeded = model.requests.find(({ body }) => body?.seed === 7);
  expect(seeded?.body?.messages[0].content).toBe('Be brief.');

  await page.reload();
  await expect(lanes).toHaveCount(2);
  await ui.button('Use those below').click();
  await expect(lanes).toHaveCount(3);
  await expect(page.getByText('not been run yet')).toHaveCount(0);
});

test('a row has room for seven lanes', async ({ page, launch, ui }) => {
  const bots = ['program', 'plain', 'structured', 'workflow', 'agent', 'code', 'planner'];
  await page.setViewportSize({ width: 1024, height: 700 });
  await launch({ lanes: bots.map(newLane) });
  await ui.run();
  await ui.button('Library').click();
  await expect(saved(page).getByRole('term')).toHaveCount(7);
  for (const verdict of await saved(page).getByRole('definition').all())
    await expect(verdict).toBeInViewport({ ratio: 0.99 });
  await ui.button('Delete').click();
  await expect(ui.dialog.getByRole('radio')).toHaveCount(8);
});
