import { ADD_TIP, ANSWER, inTurn } from '../support/model-server';
import { expect, test } from './fixtures';

test('a fork is lined up with its parent, and the first divergence is marked', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  await ui.run();
  await ui.steps('Agent').filter({ hasText: 'Tool returns' }).last().click();
  await ui.button('What if').click();
  await ui.untilSaved(() => ui.button('The tool fails').click());
  await ui.button('Diff with the parent').click();

  await expect(page.getByRole('main')).toContainText('alike for 3 steps');
  const first = page.getByRole('listitem', { name: 'First divergence: Different result' });
  await expect(first).toContainText(/135\.7.*You make it fail/);
  const later = page.getByRole('listitem', { name: 'Different messages' });
  await later.getByRole('button', { name: 'Line by line' }).click();
  await expect(later).toContainText(/−\s*\[Tool result\] 135\.7/);
  await expect(later).toContainText(/\+\s*\[Tool result\].*503/);

  await first.getByRole('button', { name: 'Pass 2' }).last().click();
  await expect(ui.inspector).toContainText('You make it fail');
});

test('any two runs are picked in the Library', async ({ page, launch, model, ui }) => {
  await launch();
  await ui.run();
  await ui.run();
  model.script.agent = inTurn(ADD_TIP, ANSWER);
  await ui.run();
  const picks = page.getByRole('checkbox', { name: 'Pick Agent' });

  await ui.button('Library').click();
  await ui.button('Diff two runs').click();
  await expect(ui.button('Rename')).toHaveCount(3);
  await picks.nth(1).click();
  await picks.nth(2).click();
  await expect(page.getByRole('main')).toContainText('alike in every step');

  // A search from before must not hide the runs to pick from.
  await ui.button('Library').click();
  await page.getByRole('searchbox').fill('kraken');
  await expect(ui.button('Rename')).toHaveCount(0);
  await ui.button('Compare').click();
  await ui.inspector.getByRole('button', { name: 'Diff' }).click();
  await ui.button('With any other run').click();
  await expect(picks.first()).toBeChecked();
  await picks.nth(1).click();
  await expect(page.getByRole('listitem', { name: 'Only in B' })).toHaveCount(2);
  await ui.button('Swap sides').click();
  await expect(page.getByRole('listitem', { name: 'Only in A' })).toHaveCount(2);
});

test('two lanes of an example are diffed, in a narrow window too', async ({ page, launch, ui }) => {
  await page.setViewportSize({ width: 512, height: 350 });
  await launch();
  await ui.inspector.getByRole('button', { name: 'Diff' }).click();
  await ui.button('With Workflow').click();
  await expect(page.getByRole('main')).toContainText('They differ in bot');
  await expect(page.getByRole('region', { name: 'Run B' })).toContainText('recorded example');
  const overflow = await page
    .locator('html')
    .evaluate((html) => html.scrollWidth - html.clientWidth);
  expect(overflow).toBe(0);
});
