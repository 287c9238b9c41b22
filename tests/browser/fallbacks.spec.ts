import { ANSWER } from '../support/model-server';
import { expect, test } from './fixtures';

test('a request for tools that is turned down is a step of the host, and no failure', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.lacks = 'tools';
  await launch();
  await ui.run();
  await expect(ui.steps('Agent').nth(1)).toContainText(
    /Host changes the request.*prompt protocol/s,
  );
  await expect(ui.score('Agent')).toContainText(/Correct.*3 model calls/s);

  await ui.steps('Agent').nth(1).click();
  await expect(ui.inspector).toContainText('does not support tools');
  await expect(ui.inspector).toContainText('in the request’s tools field');
  await expect(ui.lane('Agent').getByRole('img', { name: 'turned down' })).toBeVisible();
  await expect(page.locator('.failed')).toHaveCount(0);

  await page.keyboard.press('ArrowRight');
  await expect(ui.current('Agent')).toContainText('Model asks for a tool');
  await expect(ui.inspector).toContainText('in the system prompt');
  await expect(ui.lane('Agent').getByRole('img', { name: 'tools in prompt' })).toBeVisible();
});

test('a form is still a form on a server without schemas', async ({ launch, model, ui }) => {
  model.script.lacks = 'schemas';
  await launch();
  await ui.run();
  await expect(ui.steps('Workflow').nth(1)).toContainText('Host changes the request');
  await expect(ui.steps('Workflow').nth(2)).toContainText('Model fills in a form');
  await expect(ui.score('Workflow')).toContainText('Correct');
});

test('a lack that is known beforehand is a note on the first call', async ({
  launch,
  model,
  ui,
}) => {
  model.script.lacks = 'tools';
  await launch({ model: 'ollama:scripted', base_url: model.url });
  await ui.run();
  await expect(ui.steps('Agent').nth(1)).toContainText(
    /Model asks for a tool.*Host:.*prompt protocol/s,
  );
  await expect(ui.lane('Agent')).not.toContainText('Host changes the request');
});

test('a retry is a note in the lane', async ({ launch, model, ui }) => {
  let tries = 0;
  model.script.agent = () => (++tries === 1 ? { refuse: 503 } : ANSWER);
  await launch({ retries: 1 });
  await ui.run();
  await expect(ui.steps('Agent').nth(1)).toContainText(/Model answers.*Host:.*503/s);
});
