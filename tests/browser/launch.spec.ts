import { expect, test } from './fixtures';

test('a recorded example is labelled, and ready to step', async ({ page, launch, ui }) => {
  await launch({ model: 'local:starter' });
  await expect(page.getByText('Recorded example', { exact: true })).toBeVisible();
  await expect(page.getByText(/Not live: a real run of SmolLM\d/)).toBeVisible();
  await expect(ui.button('Run it live')).toHaveAccessibleDescription(/downloads 1\.1 GB/);
  await expect(ui.score('Agent')).toContainText('Correct');

  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');
  await expect(ui.current('Agent')).toContainText('Model asks for a tool');
  await ui.tab('What the model saw').click();
  await expect(ui.inspector).toContainText('Host · worked examples');
});

test('the title names what is shown, and ? lists the shortcuts', async ({ page, launch, ui }) => {
  await launch();
  await expect(page).toHaveTitle(/^\w.* – Passlight$/);
  await ui.button('Library').click();
  await expect(page).toHaveTitle('Library – Passlight');
  await ui.button('Compare').click();
  await page.keyboard.press('?');
  await expect(ui.dialog).toContainText('Next step');
  await expect(ui.dialog).not.toContainText('Go to a screen');
});

test('a screen whose code cannot be loaded says so', async ({ page, launch, ui }) => {
  await launch();
  await page.route('**/LibraryScreen-*.js', (route) => route.abort());
  await ui.button('Library').click();
  await expect(ui.alert).toContainText('could not be loaded');
  await ui.button('Compare').click();
  await expect(ui.inspector).toBeVisible();
});

test('a reload keeps the token, the theme and the newest comparison', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  await ui.run();
  await ui.button('Use the dark theme').click();
  expect(page.url()).not.toContain('token');
  await page.reload();
  await expect(ui.score('Plain call')).toContainText('$129.00');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});

test('a server that goes away is reported, and its return shows the interrupted run', async ({
  launch,
  model,
  ui,
}) => {
  model.script.plain = { text: 'Let me see', holdUntil: new Promise(() => {}) };
  const engine = await launch();
  await ui.start();
  await expect(ui.lane('Plain call')).toContainText('Let me see');

  await engine.stop();
  await expect(ui.alert).toContainText('Start “passlight serve” again');

  await launch({}, new URL(engine.url).port);
  await expect(ui.steps('Plain call')).toContainText(['You ask', 'never ended', 'interrupted']);
  await expect(ui.alert).toHaveCount(0);
});
