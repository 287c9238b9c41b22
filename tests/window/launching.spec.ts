// What the desktop window has and a browser has not: arguments, a title, a size and a menu.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { binary } from '../support/sandbox';
import { chatLog } from '../support/traces';
import { DesktopWindow, KEYS, test } from './desktop-window';
import { pressNatively, windowTitles } from './display';

/** Tells when the page has heard of the menu's items, since it may rightly do nothing about them. */
const COUNT_CHOICES = `const { invoke, transformCallback } = window.__TAURI_INTERNALS__;
  window.choices = 0;
  const handler = transformCallback(() => (window.choices += 1));
  return invoke('plugin:event|listen', { event: 'menu', target: { kind: 'Any' }, handler })`;

test('it opens the file that it is launched with, and that of a second launch', async ({
  sandbox,
}) => {
  const [brest] = ['Brest', 'Cork'].map((port) =>
    sandbox.write(`${port}.json`, JSON.stringify(chatLog(port))),
  );
  await DesktopWindow.using(
    sandbox,
    async (window) => {
      await window.expectText('[role=listbox]', 'high tide in Brest');
      await expect.poll(windowTitles).toEqual(['When is high tide in Brest? – Passlight']);

      await promisify(execFile)(binary('passlight-desktop'), ['Cork.json'], {
        env: sandbox.env,
        cwd: sandbox.folder,
      });
      await window.expectText('[role=listbox]', 'high tide in Cork');
      await expect.poll(windowTitles).toEqual(['When is high tide in Cork? – Passlight']);
    },
    [brest],
  );
});

test('the keys of the menu lead to screens and dialogs, but not past an open dialog', async ({
  sandbox,
}) => {
  await DesktopWindow.using(sandbox, async (window) => {
    await window.expectText('main', 'Recorded example');
    pressNatively('ctrl+6');
    await window.expectText('main', 'Nothing yet.');
    await expect.poll(windowTitles).toEqual(['Library – Passlight']);
    pressNatively('ctrl+e');
    await window.expectText('dialog', 'Export');
    await window.expectText('main', 'Recorded example');

    const dialogs = 'return [...document.querySelectorAll("dialog")].map((open) => open.ariaLabel)';
    await window.evaluate(COUNT_CHOICES);
    pressNatively('ctrl+o', 'ctrl+comma', 'ctrl+8');
    await expect.poll(() => window.evaluate('return window.choices')).toBe(3);
    expect(await window.evaluate(dialogs)).toEqual([expect.stringContaining('Export')]);
    await window.expectText('nav [aria-current]', 'Compare');

    for (const [key, words] of [
      ['ctrl+o', 'Choose files'],
      ['ctrl+comma', 'Pass limit'],
      ['question', 'Ctrl+O'],
    ]) {
      await window.press(KEYS.escape);
      await expect.poll(() => window.evaluate(dialogs)).toEqual([]);
      pressNatively(key);
      await window.expectText('dialog', words);
    }
  });
});

test('it has its size again after a restart', async ({ sandbox }) => {
  const size = 'return [innerWidth, innerHeight]';
  await DesktopWindow.using(sandbox, async (window) => {
    await window.expectText('main', 'Recorded example');
    await window.resize(1100, 720);
    pressNatively('ctrl+q');
    await expect.poll(windowTitles).toEqual([]);
  });
  await DesktopWindow.using(sandbox, async (window) => {
    await expect.poll(() => window.evaluate(size)).toEqual([1100, 720]);
  });
});

test('the page may not steer the window, open a dialog or send an event by itself', async ({
  sandbox,
}) => {
  await DesktopWindow.using(sandbox, async (window) => {
    await window.expectText('main', 'Recorded example');
    for (const [command, given] of Object.entries({
      'plugin:window|set_fullscreen': { label: 'main', value: false },
      'plugin:window|set_title': { label: 'main', value: 'Another' },
      'plugin:dialog|open': { options: {} },
      'plugin:event|emit': { event: 'menu', payload: 'theme' },
    }))
      expect(await window.invoke(command, given), command).toContain('not allowed');
  });
});
