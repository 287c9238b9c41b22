// An agent's calls to a real MCP server.

import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { newLane } from '../../ui/src/run/settings/lanes';
import { callOn } from '../support/api';
import type { Turn } from '../support/dialects';
import { inTurn } from '../support/model-server';
import { audit } from './audit';
import { expect, lastSent, test as base, type Parts } from './fixtures';

const SCENARIO = `
title = "The store room"
mcp_tools = ["store"]
plain.system = "You keep a store room."
agent.system = "You keep a store room. Use the tools."

[[cases]]
prompt = "How much tea is left?"
answer = 12
`;
const STORE = { command: process.execPath, args: [resolve('tests/mcp/server.js')] };
const PNG_START = 'iVBORw0KGgo';

const calls = (tool: string, given = {}): Turn => ({ call: [tool, given] });
const stepWith = (ui: Parts, hasText: string) => ui.steps('Agent').filter({ hasText });

/** Its `prepare` opens the scenario, with an agent that makes those calls and then answers. */
const test = base.extend<{ prepare: (turns: Turn[], trusted: string[]) => Promise<void> }>({
  prepare: ({ page, sandbox, launch, model, ui }, use) =>
    use(async (turns, tools) => {
      model.script.agent = inTurn(...turns, { text: 'There are 12 left.' });
      const call = callOn(await launch({ lanes: ['plain', 'agent'].map(newLane) }));
      const json = JSON.stringify({ mcpServers: { store: STORE } });
      await call({ command: 'add_mcp_servers', json });
      const [{ name, launch: shown }] = await call({ command: 'mcp_servers' });
      await call({ command: 'agree_to_mcp_server', name, launch: shown });
      await call({ command: 'list_mcp_tools', name });
      await call({ command: 'trust_mcp_tools', name, tools });
      await call({ command: 'stop_mcp_server', name });
      const folder = dirname(sandbox.write('store-room/scenario.toml', SCENARIO));
      const scenario = await call({ command: 'add_scenario_folder', folder });
      await page.reload();
      await ui.choose(scenario);
    }),
});

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('a call waits for approval, and its exchange is on the Wire tab, in an exported page too', async ({
  page,
  sandbox,
  prepare,
  model,
  ui,
}) => {
  await prepare([calls('lookup', { name: 'tea' })], []);
  await ui.start();
  const approval = page.getByRole('form', { name: 'Agent needs your approval' });
  await expect(approval).toContainText('lookup("tea")');
  await expect(approval).toContainText('MCP server “store”');
  await audit('An approval', approval);
  await ui.button('Allow').click();
  await expect(ui.lane('Agent')).toContainText('There are 12 left.');
  expect(lastSent(model)).toContain('B4');

  async function readTheWire() {
    await stepWith(ui, 'Tool returns').click();
    await expect(ui.inspector).toContainText('lookup on the MCP server “store”');
    await ui.tab('Wire').click();
    const messages = ui.field('Messages').getByRole('listitem');
    await expect(messages.nth(-2)).toContainText(/Host.*tools\/call\s*request\s*id \d/s);
    await expect(messages.last()).toContainText(/Server.*tools\/call\s*result\s*id \d/s);
    await expect(messages.last().getByText('"shelf": "B4"')).toBeVisible();
    // The server was started for this call, and its handshake is folded.
    await expect(messages.first().locator('pre')).toBeHidden();
  }
  await readTheWire();
  await audit('The exchange', ui.inspector);

  await ui.button('Export').click();
  await page.goto(pathToFileURL(await ui.saveExport(sandbox.folder)).href);
  await readTheWire();
});

test('an image is drawn for the user, and is neither shown nor sent as base64', async ({
  page,
  prepare,
  model,
  ui,
}) => {
  await prepare([calls('picture')], ['picture']);
  await ui.run();
  await stepWith(ui, 'A chequerboard.').click();
  await expect(ui.inspector.getByRole('img')).toHaveJSProperty('naturalWidth', 64);
  await expect(ui.inspector).toContainText('The model sees no image');
  expect(lastSent(model)).toContain('A chequerboard.');
  expect(JSON.stringify(model.requests)).not.toContain(PNG_START);
  await audit('An image', ui.inspector);

  await ui.tab('Wire').click();
  await expect(ui.field('Messages')).toContainText('[base64, 83 bytes]');
  await expect(page.locator('body')).not.toContainText(PNG_START);
  await ui.tab('JSON').click();
  await expect(ui.inspector).toContainText('[image]');
  await expect(page.locator('body')).not.toContainText(PNG_START);
});

test('an error, junk and a crash each touch one call, and the run goes on', async ({
  prepare,
  ui,
}) => {
  const turns = [calls('fail'), calls('junk'), calls('crash'), calls('add', { a: 400, b: 21 })];
  await prepare(turns, ['fail', 'junk', 'crash', 'add']);
  await ui.run();
  await expect(stepWith(ui, 'Tool call fails')).toHaveCount(2);
  await expect(stepWith(ui, 'Tool returns').last()).toContainText('421');

  await stepWith(ui, 'The shelf is empty.').click();
  await ui.tab('Wire').click();
  const messages = ui.field('Messages').getByRole('listitem');
  await expect(messages.last()).toContainText('tool error');
  await audit('An error', ui.inspector);

  await stepWith(ui, 'still here').click();
  await expect(messages.filter({ hasText: 'Not JSON-RPC' })).toContainText('Warming up the teapot');
  await audit('Junk', ui.inspector);

  await stepWith(ui, 'Tool call fails').last().click();
  await expect(messages.filter({ hasText: 'stderr' })).toContainText('out of cheese');
  await audit('A crash', ui.inspector);
});

test('a fork replays a call with its parent’s exchange, and the server is not asked again', async ({
  prepare,
  ui,
}) => {
  await prepare([calls('count'), calls('count')], ['count']);
  await ui.run();
  await stepWith(ui, 'Tool returns').last().click();
  await ui.button('Fork here').click();
  await ui.change('Just run again');
  await ui.untilSaved(() => ui.button('Fork').click());
  await expect(stepWith(ui, 'Tool returns')).toContainText([
    /Tool returns\s*1/,
    /Tool returns\s*3/,
  ]);

  await stepWith(ui, 'Tool returns').first().click();
  await ui.tab('Wire').click();
  await expect(ui.inspector).toContainText('This is the wire of its parent');
  await expect(ui.field('Messages')).toContainText('"text": "1"');
});

test('a call that the parent has sent too is asked about, with the reason', async ({
  page,
  prepare,
  ui,
}) => {
  await prepare([calls('add', { a: 1, b: 2 }), calls('count')], ['add', 'count']);
  await ui.run();
  await stepWith(ui, 'Tool returns').first().click();
  await ui.button('Fork here').click();
  await ui.change('Just run again');
  await ui.button('Fork').click();
  const approval = page.getByRole('form', { name: 'Agent needs your approval' });
  await expect(approval).toContainText(/count\(\).*the tool may have acted already/s);
});
