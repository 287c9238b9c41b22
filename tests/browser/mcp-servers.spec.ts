// Adding, agreeing to and listing MCP servers, against a real one.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Page } from '@playwright/test';
import { stopProcess } from '../support/loopback';
import { audit } from './audit';
import { expect, test, type Parts } from './fixtures';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

const SERVER = resolve('tests/mcp/server.js');
const rowOf = (ui: Parts) => ui.row('MCP servers', 'store');

async function openServers(page: Page) {
  await page.getByRole('button', { name: 'Workshop' }).click();
}

async function add(ui: Parts, store: object) {
  await ui.button('Add servers').click();
  await ui.field('The servers’ JSON').fill(JSON.stringify({ mcpServers: { store } }));
  await ui.button('Add').click();
  await expect(rowOf(ui)).toContainText('Not agreed to yet');
}

test('a program starts only once the user has seen its command and agreed', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const started = join(sandbox.folder, 'started');
  await launch();
  await openServers(page);
  await add(ui, { command: process.execPath, args: [SERVER], env: { STARTED_FILE: started } });
  await audit('A server that was added', rowOf(ui));

  await ui.button('Start…').click();
  await expect(ui.dialog).toContainText('with your rights, outside the sandbox');
  await expect(ui.field('The command')).toContainText(SERVER);
  await expect(ui.field('The command')).toContainText('STARTED_FILE');
  await audit('The consent', ui.dialog);
  // Enter on a dialog that has just opened must not agree.
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await expect(rowOf(ui)).toContainText('Not agreed to yet');
  expect(existsSync(started)).toBe(false);

  await ui.button('Start…').click();
  await ui.button('Agree and start').click();
  await rowOf(ui).getByText('12 tools').click();
  expect(readFileSync(started, 'utf8').trim().split('\n')).toHaveLength(1);
  await expect(rowOf(ui)).toContainText('Finds a product in the store room.');
  await ui.field('Run without asking: add').check();
  await ui.field('Run without asking: lookup').check();
  await audit('The tools of a server', rowOf(ui));

  await rowOf(ui).getByText('12 tools').click();
  await rowOf(ui).getByText('The handshake').click();
  const pages = ui
    .field('Messages')
    .locator('summary')
    .filter({ hasText: /Host.*tools\/list/s });
  await expect(pages).toHaveCount(4);
  await audit('The handshake', ui.field('Messages'));

  await ui.button('Stop').click();
  await expect(rowOf(ui)).toContainText('Starts when needed');
  await page.reload();
  await openServers(page);
  await expect(rowOf(ui)).toContainText('2 can run without asking');

  await ui.button('Remove store').click();
  await expect(ui.dialog).toContainText('Saved runs stay as they are');
  await ui.button('Remove').click();
  await expect(rowOf(ui)).toHaveCount(0);
});

test('a server over HTTP gets its token, which is never shown', async ({ page, launch, ui }) => {
  const token = 'token-of-the-store-room';
  const server = spawn(process.execPath, [SERVER, '--http'], { env: { TOKEN: token } });
  try {
    const [url] = await once(createInterface(server.stdout), 'line');
    await launch();
    await openServers(page);
    await add(ui, { url, headers: { Authorization: `Bearer ${token}` } });
    await expect(rowOf(ui)).toContainText('kept only until Passlight exits');
    await ui.button('Connect…').click();
    await expect(ui.dialog).toContainText('The arguments of each call go to this address');
    await expect(ui.field('The address')).toContainText(url);
    await audit('The consent to an address', ui.dialog);
    await ui.button('Agree and connect').click();
    await expect(rowOf(ui)).toContainText('12 tools');
    await expect(page.locator('body')).not.toContainText(token);
  } finally {
    await stopProcess(server);
  }
});

test('bad JSON is kept, a silent server can be cancelled, and a broken one says why', async ({
  page,
  launch,
  ui,
}) => {
  const node = (code: string) => ({ command: process.execPath, args: ['-e', code] });
  await launch();
  await openServers(page);
  await ui.button('Add servers').click();
  await ui.field('The servers’ JSON').fill('{"mcpServers": [');
  await ui.button('Add').click();
  await expect(ui.alert).toContainText('JSON');
  await expect(ui.field('The servers’ JSON')).toHaveValue('{"mcpServers": [');
  await audit('JSON that cannot be read', ui.dialog);
  await ui.button('Cancel').click();

  await add(ui, node('process.stdin.resume()'));
  await ui.button('Start…').click();
  await ui.button('Agree and start').click();
  await expect(ui.dialog).toHaveCount(0);
  await expect(rowOf(ui).getByRole('progressbar')).toBeVisible();
  await ui.button('Cancel').click();
  await expect(ui.button('List its tools')).toBeFocused();
  await expect(ui.alert).toHaveCount(0);

  // Another command under the same name needs a new agreement.
  await add(ui, node('console.error("no " + "licence"); process.exit(1)'));
  await ui.button('Start…').click();
  await ui.button('Agree and start').click();
  await expect(ui.alert).toContainText('store');
  await expect(ui.field('Messages')).toContainText('no licence');
  await audit('A server that does not start', rowOf(ui));
});
