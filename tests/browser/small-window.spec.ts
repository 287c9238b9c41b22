import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';

const overflowOf = (page: Page) =>
  page.locator('html').evaluate((html) => ({
    sideways: html.scrollWidth > html.clientWidth,
    downwards: html.scrollHeight > html.clientHeight,
  }));

test('everything fits in 1024 by 700', async ({ page, launch, ui }) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await launch();
  await ui.run();
  for (const part of [
    ui.score('Plain call'),
    ui.score('Agent'),
    ui.current('Agent'),
    ui.inspector,
    ui.slider,
    ui.button('Follow up'),
  ]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  expect(await overflowOf(page)).toEqual({ sideways: false, downwards: false });
});

test('at 200% zoom, one lane is shown at a time and nothing scrolls sideways', async ({
  page,
  launch,
  ui,
}) => {
  await page.setViewportSize({ width: 512, height: 350 });
  await launch();
  await ui.run();
  await expect(ui.lane('Workflow')).toBeHidden();
  await ui.button('Workflow').click();
  await expect(ui.lane('Workflow')).toBeVisible();
  await expect(ui.slider).toBeInViewport();
  expect(await overflowOf(page)).toMatchObject({ sideways: false });

  await ui.followUp('And between ten?');
  await ui.button('Add facts').click();
  expect(await overflowOf(page)).toMatchObject({ sideways: false });

  await ui.button('Library').click();
  await expect(ui.button('Rename')).toBeVisible();
  expect(await overflowOf(page)).toMatchObject({ sideways: false });

  for (const title of ['Your models', 'Inside Passlight', 'Any other server', 'Prices']) {
    await ui.openModels(title);
    await expect(page.getByRole('heading', { name: title })).toBeInViewport();
    expect(await overflowOf(page)).toMatchObject({ sideways: false });
  }
});
