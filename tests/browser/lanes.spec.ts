import { newLane } from '../../ui/src/run/settings/lanes';
import { expect, test } from './fixtures';

const SEVEN = ['program', 'plain', 'structured', 'workflow', 'agent', 'agent', 'code'];

test('lanes are added in spectrum order, up to seven, and four stay open', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  await ui.button('Add a lane').click();
  for (const title of ['Code agent', 'Agent', 'Program', 'Structured call'])
    await ui.button(`Add ${title}`).click();
  await expect(ui.button(/^Settings of/)).toHaveText([
    'Program',
    'Plain call',
    'Structured call',
    'Workflow',
    'Agent A',
    'Agent B',
    'Code agent',
  ]);
  await expect(ui.button('Add a lane')).toBeDisabled();

  await ui.run();
  await expect(ui.folded).toHaveText([
    /Program.*135\.70.*Correct/s,
    /Plain call.*Wrong/s,
    /Structured/,
  ]);
  await ui.folded.first().click();
  await expect(ui.lane('Program')).toBeVisible();
  await page.keyboard.press('3');
  await expect(ui.folded).toContainText(['Plain call', 'Workflow', 'Agent A']);
  await expect(ui.inspector).toContainText('Structured call');
});

test('two lanes always remain, and removing a changed one can be undone', async ({
  page,
  launch,
  ui,
}) => {
  await launch({
    lanes: [newLane('plain'), newLane('workflow'), { ...newLane('agent'), seed: 7 }],
  });
  await ui.button('Remove Agent').click();
  await expect(ui.button(/^Remove/)).toHaveCount(0);
  await expect(page.getByText('The lanes above have not been run yet')).toBeVisible();
  await ui.button('Undo').click();
  await expect(ui.button('Settings of Agent')).toBeVisible();
  await ui.run();
  await expect(ui.lane('Agent')).toContainText('seed 7');
});

test('seven lanes fit in 1024 by 700', async ({ page, launch, ui }) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await launch({ lanes: SEVEN.map(newLane) });
  await ui.run();
  for (const part of [ui.folded.last(), ui.score('Agent A'), ui.current('Code agent'), ui.slider]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  const size = await page.locator('html').evaluate((html) => [html.scrollWidth, html.scrollHeight]);
  expect(size).toEqual([1024, 700]);
});
