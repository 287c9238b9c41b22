// A saved picture is an export, so it is masked too.

import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { chatLog } from '../support/traces';
import { expect, test } from './fixtures';

/** It repeats throughout the key, so that a piece of the key is found wherever it is cut. */
const PIECE = 'a1B2c3D4';
const KEY = `sk-${PIECE.repeat(12)}`;

async function saved(page: Page, name: string): Promise<string> {
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name, exact: true }).click();
  return readFileSync(await (await downloading).path(), 'utf8');
}

async function savedSequence(page: Page): Promise<string> {
  await page.getByRole('radio', { name: 'Sequence' }).click();
  return saved(page, 'Save as SVG');
}

test('a saved sequence holds no part of a key, and ends at the cursor', async ({
  page,
  sandbox,
  launch,
}) => {
  const log = chatLog(`Brest ${KEY}`, { result: `High at 12:04 ${KEY}` });
  sandbox.passlight('import', sandbox.write('log.json', JSON.stringify({ ...log, model: KEY })));
  await launch();
  await page.getByRole('option').first().click();
  await page.keyboard.press('End');
  const whole = await savedSequence(page);
  await expect(page.getByRole('region', { name: 'Sequence' })).toContainText(PIECE);
  expect(whole).toMatch(/<title>[^<]*When is high tide.*High at 12:04.*Around midday/s);
  expect(whole).not.toContain(PIECE);

  await page.keyboard.press('Home');
  expect(await saved(page, 'Save as SVG')).not.toContain('High at 12:04');
});

for (const isMasked of [true, false])
  test(`an exported page draws what it holds, ${isMasked ? 'masked' : 'unmasked'}`, async ({
    page,
    sandbox,
    launch,
    ui,
  }) => {
    sandbox.passlight('import', sandbox.write('log.json', JSON.stringify(chatLog(`Brest ${KEY}`))));
    const engine = await launch();
    await ui.button('Export').click();
    await page.getByRole('checkbox', { name: 'Mask them' }).setChecked(isMasked);
    await page.goto(pathToFileURL(await ui.saveExport(sandbox.folder)).href);
    await engine.stop();
    const svg = await savedSequence(page);
    expect(svg).toContain('Brest');
    expect(svg.includes(PIECE)).toBe(!isMasked);
  });

test('saved charts hold no part of a key', async ({ page, model, launch, ui }) => {
  model.script.reply = () => ({ text: `Use ${KEY}` });
  await launch();
  await ui.prompt.fill(`Try ${KEY}`);
  await ui.button('Trials…').click();
  await ui.field('Trials').fill('2');
  await ui.button('Start trials').click();
  await expect(ui.button('Run again…')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Answers' })).toContainText(PIECE);

  await ui.button('Save as').click();
  const svg = await saved(page, 'SVG of every chart');
  expect(svg).toMatch(/Try .*Use /s);
  expect(svg).not.toContain(PIECE);
});
