import { newLane } from '../../ui/src/run/settings/lanes';
import { inTurn } from '../support/model-server';
import { expect, test } from './fixtures';

const SIGN = 'With live tools, so no verdicts';
const SWITCH = 'Let tools reach the internet';
const searches = inTurn({ call: ['search_internet', { query: 'Tokyo' }] }, { text: 'A city.' });
const beside = (bot: string) => ({ lanes: ['plain', bot].map(newLane) });

test('nothing is contacted until live tools are on, and then the run says so', async ({
  page,
  web,
  launch,
  ui,
}) => {
  await launch({ lanes: ['program', 'plain'].map(newLane) });
  await expect(ui.button(/^Live tools/)).toHaveCount(0);
  await ui.choose('weather', 'chicago');
  await ui.run();
  await expect(ui.score('Program')).toContainText('Correct');
  await expect(page.getByText(SIGN)).toHaveCount(0);

  await ui.button('Live tools off').click();
  await expect(ui.dialog).toContainText('api.weather.gov');
  await ui.field(SWITCH).check();
  await ui.field('Contact').fill('class@school.test');
  await ui.button('Save').click();
  await expect(ui.button('Live tools on')).toBeVisible();
  expect(web.requests).toEqual([]);

  await ui.run();
  await expect(ui.lane('Program')).toContainText('103');
  await expect(ui.score('Program')).toContainText('No verdict');
  await expect(page.getByText('Made-up sample data')).toHaveCount(0);
  expect(web.requests[0].headers['user-agent']).toContain('class@school.test');

  await ui.button('Live tools on').click();
  await ui.field(SWITCH).uncheck();
  await ui.button('Save').click();
  await expect(ui.button('Live tools off')).toBeVisible();
  await expect(page.getByText(SIGN)).toBeVisible();
  await ui.button('Library').click();
  await expect(page.getByText('· live tools ·')).toHaveCount(1);
});

test('Tavily needs a key, which is used, never shown and can be forgotten', async ({
  page,
  web,
  launch,
  model,
  ui,
}) => {
  model.script.agent = searches;
  await launch(beside('agent'));
  await ui.choose('trip');
  await ui.button('Live tools off').click();
  await ui.field(SWITCH).check();
  await ui.field('Search engine').selectOption('tavily');
  await ui.button('Save').click();
  await expect(ui.dialog.getByRole('alert')).toContainText('needs a key');
  await ui.field('Tavily key').fill('made-up-search-key');
  await ui.button('Save').click();
  await ui.run();
  expect(web.requests).toMatchObject([{ headers: { authorization: 'Bearer made-up-search-key' } }]);

  await ui.button('Live tools on').click();
  await expect(ui.field('Tavily key')).toHaveValue('');
  expect(await page.content()).not.toContain('made-up-search-key');
  await ui.button('Forget the saved key').click();
  await ui.button('Forget').click();
  await expect(page.getByText('No key is saved.')).toBeVisible();
});

test('SearXNG needs an address', async ({ web, launch, model, ui }) => {
  model.script.agent = searches;
  await launch(beside('agent'));
  await ui.choose('trip');
  await ui.button('Live tools off').click();
  await ui.field(SWITCH).check();
  await ui.field('Search engine').selectOption('searxng');
  await ui.button('Save').click();
  await expect(ui.dialog.getByRole('alert')).toContainText('address of your server');
  await ui.field('SearXNG address').fill(web.url);
  await ui.button('Save').click();
  await ui.run();
  expect(web.requests).toMatchObject([{ path: '/search' }]);
  expect(JSON.stringify(model.requests.at(-1)?.body?.messages)).toContain('live: SearXNG');
});

test('a live tool has a switch of its own in a lane', async ({ web, launch, model, ui }) => {
  model.script.agent = searches;
  const live = { on: true, search: 'wikipedia', searxng_url: null, contact: null } as const;
  await launch({ ...beside('agent'), live });
  await ui.choose('trip');
  await ui.button('Settings of Agent').click();
  await ui.dialog.getByLabel('fetch_page').uncheck();
  await ui.button('Save').click();
  await ui.run();
  const offered = JSON.stringify(model.requests.map(({ body }) => body?.tools));
  expect(offered).toContain('"name":"search_internet"');
  expect(offered).not.toContain('"name":"fetch_page"');
  expect(web.requests).toMatchObject([{ path: '/w/api.php' }]);
});
