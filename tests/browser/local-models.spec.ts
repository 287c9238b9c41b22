import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { REPOSITORY } from '../support/hub-server';
import { expect, test } from './fixtures';

async function lookUp(page: Page, place: string) {
  await page.getByLabel('A Hugging Face repository').fill(place);
  await page.keyboard.press('Enter');
}

test('the catalogue gives size, memory and licence', async ({ launch, ui }) => {
  await launch();
  await ui.openModels('Inside Passlight');
  const tiny = ui.row('Local models', 'SmolLM2 135M');
  await expect(tiny).toContainText(/271 MB to download.*of memory.*Licence: Apache-2\.0/);
  await expect(ui.button('Choose a file…')).toHaveCount(0);
  await tiny.getByRole('button', { name: 'Use' }).click();
  await expect(ui.setup).toContainText('SmolLM2 135M');
});

test('a GGUF from the hub is downloaded, cancelled, resumed and deleted', async ({
  page,
  hub,
  launch,
  ui,
}) => {
  const kept = ui.row('Local models', /pocket/);
  hub.script.stallsHalfWay = true;
  await launch();
  await ui.openModels('Inside Passlight');
  await lookUp(page, REPOSITORY);
  const found = ui.row('GGUF files found', /pocket/);
  await expect(found).toContainText(/8 MB to download.*Licence: mit/i);
  await found.getByRole('button', { name: 'Download' }).click();
  await expect(found.getByRole('progressbar')).toHaveAttribute('aria-valuenow', /^[1-9]/);

  // The download belongs to the engine, so a new page finds it going.
  await page.reload();
  await ui.openModels('Inside Passlight');
  await kept.getByRole('button', { name: 'Cancel' }).click();
  await expect(kept).toContainText('of 8 MB downloaded');

  hub.script.stallsHalfWay = false;
  await kept.getByRole('button', { name: 'Resume' }).click();
  await expect(kept).toContainText('8 MB on disk');
  expect(hub.starts.at(-1)).toBeGreaterThan(0);

  await kept.getByRole('button', { name: 'Delete' }).click();
  await expect(ui.dialog).toContainText('frees 8 MB');
  await ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(kept).toHaveCount(0);
});

test('a damaged download is refused, and can be tried again', async ({ page, hub, launch, ui }) => {
  hub.script.damaged = true;
  await launch();
  await ui.openModels('Inside Passlight');
  await lookUp(page, REPOSITORY);
  const found = ui.row('GGUF files found', /pocket/);
  await found.getByRole('button', { name: 'Download' }).click();
  await expect(found.getByRole('alert')).toContainText(/damaged|SHA-256|checksum/);

  hub.script.damaged = false;
  await found.getByRole('button', { name: /Download|Resume/ }).click();
  await expect(found).toContainText('8 MB on disk');
  await expect(ui.alert).toHaveCount(0);
});

test('a file on disk joins the list and leaves it, but is never deleted', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const path = join(sandbox.folder, 'mine.gguf');
  writeFileSync(path, 'Not a model at all.');
  await launch();
  await ui.openModels('Inside Passlight');
  await lookUp(page, path);
  await expect(ui.alert).toContainText('GGUF');

  writeFileSync(path, 'GGUF and nothing more');
  await lookUp(page, path);
  const found = ui.row('GGUF files found', /mine/);
  await expect(found).toContainText('Licence: unknown');
  await expect(found.getByRole('button', { name: 'Delete' })).toHaveCount(0);
  await ui.button('Add to your models').click();

  await ui.openModels('Your models');
  await ui.row('Your models', /mine/).getByRole('button', { name: 'Take off the list' }).click();
  await expect(ui.row('Your models', /mine/)).toHaveCount(0);
  expect(existsSync(path)).toBe(true);
});
