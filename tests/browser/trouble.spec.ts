import { serveOnLoopback } from '../support/loopback';
import { ADD_TIP, ANSWER, FOREVER, inTurn, SPLIT } from '../support/model-server';
import { expect, test } from './fixtures';

test('a bad tool call is a failed step, and the model is shown the error', async ({
  launch,
  model,
  ui,
}) => {
  model.script.agent = inTurn(
    { call: ['calculate_total_with_tip', { bill_amount: 2300, tip_rate: 18 }] },
    { call: ['order_dessert', {}] },
    ADD_TIP,
    SPLIT,
    ANSWER,
  );
  await launch();
  await ui.run();
  await expect(ui.steps('Agent').filter({ hasText: 'Tool call fails' })).toContainText([
    /0 (to|and) 1/,
    'order_dessert',
  ]);
  await expect(ui.score('Agent')).toContainText('Correct');

  await ui.steps('Agent').nth(3).click();
  await ui.tab('What the model saw').click();
  await expect(ui.inspector).toContainText(/Tool result\s*New.*0 (to|and) 1/s);
});

test('a workflow skips its later tools after one has failed', async ({ launch, model, ui }) => {
  model.script.form = { text: '{"bill_amount": 2300, "tip_percent": 1800, "num_people": 20}' };
  await launch();
  await ui.run();
  await expect(ui.steps('Workflow')).toContainText([
    'Tool call fails',
    'Host skips this stage',
    'Model words the answer',
  ]);
});

test('one failed lane keeps its steps and does not stop the others', async ({
  launch,
  model,
  ui,
}) => {
  model.script.agent = inTurn(ADD_TIP, { refuse: 500 });
  await launch();
  await ui.run();
  await expect(ui.steps('Agent')).toContainText([
    'Tool returns',
    'Model call fails',
    'The script refuses',
  ]);
  await expect(ui.score('Agent')).toContainText('Failed');
  await expect(ui.score('Workflow')).toContainText('Correct');
});

test('a model server that is down is reported once', async ({ page, launch, model, ui }) => {
  await launch();
  await model.close();
  await ui.run();
  await expect(ui.alert).toContainText('127.0.0.1');
  await expect(page.getByText(await ui.alert.locator('strong').innerText())).toHaveCount(1);
});

test('a silent model server times out', async ({ launch, model, ui }) => {
  model.script.plain = { text: 'So', holdUntil: FOREVER };
  await launch({ timeout_seconds: 1 });
  await ui.run();
  await expect(ui.steps('Plain call').last()).toContainText(/timeout/i);
  await expect(ui.steps('Plain call').nth(1)).toContainText(/Model call fails\s*So/);
});

test('an endless loop ends at the pass limit, and only a part of it is drawn', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.agent = inTurn(ADD_TIP);
  await launch({ max_passes: 150 });
  await ui.run();
  await expect(ui.current('Agent')).toContainText('Host stops at the limit');
  await expect(ui.inspector).toContainText('150 model calls');
  expect(await ui.steps('Agent').count()).toBeLessThan(100);
  await page.keyboard.press('Home');
  await expect(ui.current('Agent')).toBeInViewport();
  await expect(ui.slider).toHaveAttribute('aria-valuetext', 'Step 1 of 302');
});

test('an empty prompt is refused, with a remedy', async ({ launch, ui }) => {
  await launch();
  await ui.prompt.fill('  ');
  await ui.start();
  await expect(ui.alert).toContainText(/empty\.\s+\S+/);
  await ui.button('Dismiss').first().click();
  await expect(ui.alert).toHaveCount(0);
});

test('HTML from a user or a model stays text', async ({ page, launch, model, ui }) => {
  const html = '<b id="made">bold</b> <img src="x.png"> [link](page.html) 2300*1.18*2';
  model.script.plain = { text: html };
  await launch();
  await ui.prompt.fill(html);
  await ui.run();
  await ui.steps('Plain call').nth(1).click();
  await expect(ui.current('Plain call')).toContainText(html);
  await expect(ui.inspector).toContainText(html);
  await expect(page.getByRole('main').locator('#made, img, a')).toHaveCount(0);
});

test('a download shows progress and can be cancelled', async ({ page, sandbox, launch, ui }) => {
  const silentHub = await serveOnLoopback(() => {});
  sandbox.env.HF_ENDPOINT = silentHub.url;
  try {
    await launch({ model: 'local:tiny' });
    await ui.start();
    await expect(page.getByRole('progressbar', { name: 'Downloading SmolLM2' })).toBeVisible();
    await expect(page.getByText('0 MB of 271 MB')).toBeVisible();
    await ui.button('Cancel').click();
    await expect(ui.score('Agent')).toContainText('Cancelled');
    await expect(page.getByRole('progressbar')).toHaveCount(0);
  } finally {
    await silentHub.close();
  }
});

test('a download that fails is reported once', async ({ page, sandbox, launch, ui }) => {
  const emptyHub = await serveOnLoopback((_, response) => response.writeHead(404).end());
  sandbox.env.HF_ENDPOINT = emptyHub.url;
  try {
    await launch({ model: 'local:tiny' });
    await ui.run();
    await expect(ui.alert).toContainText('404');
    await expect(page.getByText('404')).toHaveCount(1);
  } finally {
    await emptyHub.close();
  }
});
