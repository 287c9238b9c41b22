import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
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
