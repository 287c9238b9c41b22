import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { binary } from '../support/sandbox';
import { chatLog } from '../support/traces';
import { DesktopWindow, test } from './desktop-window';

const WRITERS = 12;
const ROUNDS = 4;

/** Imports one log after another through the window's own process. */
const IMPORT_EACH = `return (async () => {
  for (const [id, text] of arguments[0].entries())
    await window.__TAURI_INTERNALS__.invoke('call', { command: { command: 'import_text', id: String(id), text } });
})()`;

test('the window and twelve writers share a new data folder, and lose nothing', async ({
  sandbox,
}) => {
  const logOf = (writer: string, round: number) => JSON.stringify(chatLog(`${writer}x${round}`));
  const passlight = (...args: string[]) =>
    promisify(execFile)(binary('passlight'), args, { env: sandbox.env });
  const write = async (writer: number) => {
    for (let round = 0; round < ROUNDS; round += 1) {
      await passlight('run', 'bill', '--bot', 'program');
      await passlight('import', sandbox.write(`${writer}.json`, logOf(`Port${writer}`, round)));
    }
  };
  const ownLogs = Array.from({ length: 40 }, (_, round) => logOf('Window', round));

  await DesktopWindow.using(sandbox, async (window) => {
    const writers = Array.from({ length: WRITERS }, (_, writer) => write(writer));
    await Promise.all([...writers, window.evaluate(IMPORT_EACH, ownLogs)]);

    await window.click('//nav/button[contains(., "Library")]');
    await window.click('//input[@type="search"]');
    await window.press(...'Port11x3');
    await window.expectText('main', 'When is high tide in Port11x3?');
  });

  const { runs } = JSON.parse(sandbox.passlight('list', '--json', '--limit', '1000'));
  const statuses = runs.map((run: { status: string }) => run.status);
  expect(statuses).toEqual(Array(2 * WRITERS * ROUNDS + ownLogs.length).fill('finished'));
});
