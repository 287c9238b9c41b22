import type { Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { inTurn, type ModelServer } from '../support/model-server';
import { expect, lastSent, test } from './fixtures';

const DONE = { text: JSON.stringify({ status: 'done', message: 'That is all.' }) };

function deletes(model: ModelServer, ...paths: string[]): void {
  const calls = paths.map((path) => ({ call: ['delete_file', { path }] as [string, object] }));
  model.script.agent = inTurn(...calls, DONE);
}

const approvalOf = (page: Page, lane: string) =>
  page.getByRole('form', { name: `${lane} needs your approval` });

test('two lanes wait at once, and each gets its own decision', async ({
  page,
  launch,
  model,
  ui,
}) => {
  deletes(model, 'build.log');
  await launch({ lanes: ['agent', 'agent'].map(newLane) });
  await ui.choose('tidy-files', 'junk');
  await ui.start();
  await expect(approvalOf(page, 'Agent A')).toContainText('delete_file("build.log")');
  await expect(approvalOf(page, 'Agent B')).toBeVisible();

  await approvalOf(page, 'Agent A').getByRole('button', { name: 'Allow' }).click();
  await expect(ui.lane('Agent A')).toContainText('That is all.');
  expect(lastSent(model)).toContain('Deleted build.log');

  await ui.field('Reason to deny').fill('I still need it.');
  await ui.field('Reason to deny').press('Enter');
  await expect(ui.score('Agent B')).toContainText('No verdict');
  expect(lastSent(model)).toContain('I still need it.');
  await expect(ui.button('Allow')).toHaveCount(0);
});

test('a call can be edited in a form', async ({ launch, model, ui }) => {
  deletes(model, 'logbook.txt');
  await launch();
  await ui.choose('tidy-files', 'junk');
  await ui.start();
  await ui.button('Edit').click();
  await expect(ui.field('path')).toHaveValue('logbook.txt');
  await ui.field('path').fill('crash.log');
  await ui.button('Allow as edited').click();
  await expect(ui.score('Agent')).toContainText('No verdict');
  expect(lastSent(model)).toContain('Deleted crash.log');
});

test('arguments that a form would alter are edited as JSON, and wait until they fit', async ({
  launch,
  model,
  ui,
}) => {
  deletes(model, 'two\r\nlines');
  await launch();
  await ui.choose('tidy-files', 'junk');
  await ui.start();
  await ui.button('Edit').click();
  for (const [text, complaint] of [
    ['{"path": ', 'not valid JSON'],
    ['{"path": 7}', 'string'],
  ]) {
    await ui.field('Arguments as JSON').fill(text);
    await ui.button('Allow as edited').click();
    await expect(ui.dialog.getByRole('alert')).toContainText(complaint);
  }
  await ui.field('Arguments as JSON').fill('{"path": "draft.tmp"}');
  await ui.button('Allow as edited').click();
  await expect(ui.lane('Agent')).toContainText('That is all.');
  expect(lastSent(model)).toContain('Deleted draft.tmp');
});

test('a double click allows one call, and Cancel takes away the rest', async ({
  page,
  launch,
  model,
  ui,
}) => {
  deletes(model, 'build.log', 'holiday.jpg');
  await launch();
  await ui.choose('tidy-files', 'junk');
  await ui.start();
  await ui.button('Allow').click();
  await expect(approvalOf(page, 'Agent')).toContainText('holiday.jpg');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await ui.button('Cancel').click();
  await expect(ui.score('Agent')).toContainText('Cancelled');
  await expect(approvalOf(page, 'Agent')).toHaveCount(0);
  await expect(ui.lane('Agent')).not.toContainText('Deleted holiday.jpg');
});
