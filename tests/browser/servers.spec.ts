import { callOn } from '../support/api';
import { SIGNATURE } from '../support/dialects';
import { serveOnLoopback } from '../support/loopback';
import { expect, test } from './fixtures';
import { holdBack } from './hold-back';

const FIRST_LAUNCH = { model: 'local:starter', base_url: null };
const KEY = 'sk-test-0123456789';

test('opening the screen and its pages contacts nobody', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  await launch();
  for (const title of ['OpenAI', 'Anthropic', 'Gemini', 'Ollama', 'LM Studio', '127.0.0.1']) {
    const described = page.waitForResponse(
      (response) => response.request().postData()?.includes('describe_server') ?? false,
    );
    await ui.openModels(title);
    await described;
  }
  await ui.openModels('Inside Passlight');
  await expect(page.getByRole('list', { name: 'Local models' })).toBeVisible();
  expect([...sandbox.strays, ...model.requests]).toEqual([]);
});

test('with one key: paste it, choose a model, and run', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  sandbox.env.ANTHROPIC_BASE_URL = model.url;
  model.script.key = KEY;
  await launch(FIRST_LAUNCH);
  await ui.openModels('Anthropic');
  await expect(ui.field('API key')).toHaveAttribute('type', 'password');
  await ui.field('API key').fill(` ${KEY} `);
  await page.keyboard.press('Enter');
  await expect(page.getByText('kept only until Passlight exits')).toBeVisible();
  await expect(ui.field('API key')).toHaveValue('');
  await page.getByRole('radio', { name: 'scripted' }).check();
  await ui.button('Use this model').click();

  await expect(ui.setup).toContainText('scripted');
  await ui.run();
  await expect(ui.score('Agent')).toContainText('Correct');

  await ui.steps('Agent').nth(3).click();
  for (const tab of ['Reply', 'What the model saw']) {
    await ui.tab(tab).click();
    await expect(ui.inspector).toContainText('signed or encrypted reasoning');
    await expect(ui.inspector).not.toContainText(SIGNATURE);
  }
  await ui.tab('JSON').click();
  await expect(ui.inspector).toContainText('"sealed"');
  await expect(ui.inspector).not.toContainText(SIGNATURE);
});

test('with Ollama: find it, choose a model, and run', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  sandbox.env.OLLAMA_HOST = model.url;
  await launch(FIRST_LAUNCH);
  await ui.openModels();
  await ui.button('Find on this computer').click();
  await expect(ui.row('Servers on this computer', 'LM Studio')).toContainText('Not found');
  await expect(ui.row('Servers on this computer', 'Ollama')).toContainText('2 models');
  await ui.button('Choose a model').click();
  await page.getByRole('radio', { name: 'other' }).check();
  await ui.button('Use this model').click();
  await ui.run();
  await expect(ui.score('Agent')).toContainText('Correct');
  expect(model.requests.at(-1)).toMatchObject({ path: '/api/chat', body: { model: 'other' } });
});

test('any server: its address is tidied, its list filtered, and a model added and taken off', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.models = Array.from({ length: 300 }, (_, index) => `<b>model</b>-${index}`);
  await launch(FIRST_LAUNCH);
  await ui.openModels('Any other server');
  await ui.field('Base URL').fill(` ${model.baseUrl}/chat/completions/ `);
  await ui.button('List models').click();
  await expect(page.getByRole('radio')).toHaveCount(300);
  await expect(ui.field('Base URL')).toHaveValue(model.baseUrl);

  await ui.field('Model').fill('MODEL 299');
  await expect(page.getByText('1 of 300 models')).toBeVisible();
  await page.getByRole('radio', { name: '<b>model</b>-299' }).check();
  await ui.button('Add to your models').click();
  await expect(ui.button('In your models')).toBeDisabled();

  await page.reload();
  await ui.openModels();
  const added = ui.row('Your models', '<b>model</b>-299');
  await expect(added).toContainText(new URL(model.url).host);
  await added.getByRole('button', { name: 'Take off the list' }).click();
  await expect(added).toHaveCount(0);
});

test('a second change of the settings does not undo one that is still being saved', async ({
  page,
  launch,
  model,
  ui,
}) => {
  const names = ['first', 'second', 'third'];
  const shortlist = names.map((name) => ({ spec: `openai:${name}`, base_url: model.baseUrl }));
  const call = callOn(await launch({ shortlist }));
  await ui.openModels();

  const release = await holdBack(page);
  for (const name of ['first', 'second'])
    await ui.row('Your models', name).getByRole('button', { name: 'Take off the list' }).click();
  release();
  await expect(ui.row('Your models', 'second')).toHaveCount(0);
  expect((await call({ command: 'overview' })).settings.shortlist).toEqual(shortlist.slice(2));
});

test('a name can be typed when the server has no list', async ({ launch, model, ui }) => {
  model.script.models = null;
  await launch(FIRST_LAUNCH);
  await ui.openModels('Any other server');
  await ui.field('Base URL').fill(model.baseUrl);
  await ui.button('List models').click();
  await expect(ui.alert).toContainText('404');
  await ui.field('Model').fill('unlisted');
  await ui.button('Use this model').click();
  await expect(ui.setup).toContainText('unlisted');
});

test('an address that is missing or no URL is refused', async ({ sandbox, launch, ui }) => {
  await launch();
  await ui.openModels('Any other server');
  await ui.button('List models').click();
  await expect(ui.alert).toContainText('no address');
  await ui.field('Base URL').fill('http://');
  await ui.button('Test connection').click();
  await expect(ui.alert).toContainText('not a web address');
  expect(sandbox.strays).toEqual([]);
});

test('a test of the connection says what is wrong, until nothing is', async ({
  page,
  launch,
  model,
  ui,
}) => {
  const results = page.getByRole('list', { name: 'Test results' });
  const failed = results.getByRole('img', { name: 'failed' });
  model.script.key = KEY;
  await launch();
  await ui.openModels('127.0.0.1');
  await ui.button('Test connection').click();
  await expect(results).toContainText('Incorrect API key');

  await page.getByLabel('API key').fill(KEY);
  await ui.button('Save key').click();
  await expect(page.getByRole('radio')).toHaveCount(2);
  await ui.field('Model').fill('misspelt');
  await ui.button('Test connection').click();
  await expect(failed).not.toHaveCount(0);
  await expect(results).toContainText('misspelt');

  await ui.field('Model').fill('scripted');
  await ui.button('Test connection').click();
  await expect(results.getByRole('img', { name: 'passed' })).not.toHaveCount(0);
  await expect(failed).toHaveCount(0);
});

test('the wait for a silent server can be given up', async ({ page, launch, ui }) => {
  const silent = await serveOnLoopback(() => {});
  try {
    await launch({ base_url: silent.url });
    await ui.openModels('127.0.0.1');
    await ui.button('List models').click();
    await expect(page.getByRole('progressbar')).toBeVisible();
    await ui.button('Stop waiting').click();
    await expect(page.getByRole('progressbar')).toHaveCount(0);
  } finally {
    await silent.close();
  }
});

test('a saved key is listed by its server, and can be forgotten', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.key = KEY;
  await launch();
  await ui.openModels('127.0.0.1');
  await page.getByLabel('API key').fill(KEY);
  await ui.button('Save key').click();
  await expect(page.getByRole('radio')).toHaveCount(2);

  await ui.openModels('Your models');
  await ui.row('Saved keys', model.url).getByRole('button', { name: 'Forget' }).click();
  await ui.dialog.getByRole('button', { name: 'Forget' }).click();
  await expect(page.getByRole('list', { name: 'Saved keys' })).toHaveCount(0);
  await ui.button('Compare').click();
  await ui.run();
  await expect(ui.alert).toContainText('Incorrect API key');
});

test('a key in the environment is said to win over a saved one', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  Object.assign(sandbox.env, { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: KEY });
  model.script.key = KEY;
  await launch(FIRST_LAUNCH);
  await ui.openModels('Anthropic');
  await ui.field('API key').fill('sk-another-key');
  await ui.button('Save key').click();
  await expect(page.getByRole('radio')).toHaveCount(2);
  await expect(page.getByText(/ANTHROPIC_API_KEY.*wins over a saved one/)).toBeVisible();

  await ui.button('Forget the saved key').click();
  await ui.dialog.getByRole('button', { name: 'Forget' }).click();
  await expect(ui.button('Forget the saved key')).toHaveCount(0);
});

test('a test of the connection uses a key that is only pasted', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  sandbox.env.ANTHROPIC_BASE_URL = model.url;
  model.script.key = KEY;
  await launch();
  await ui.openModels('Anthropic');
  await ui.field('API key').fill(KEY);
  await ui.field('Model').fill('scripted');
  await ui.button('Test connection').click();
  await expect(page.getByText('kept only until Passlight exits')).toBeVisible();
  await expect.poll(() => model.requests.some(({ body }) => body?.messages)).toBe(true);
  await expect(page.getByRole('main')).not.toContainText('Incorrect API key');
});
