// Takes the README's picture: the real window, on the bundled example, in the agent's second pass.

import { mkdirSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { DesktopWindow, KEYS, test } from './desktop-window';

test('docs/screenshot.png', async ({ sandbox }) => {
  await DesktopWindow.using(sandbox, async (window) => {
    await window.expectText('main', 'Recorded example');
    await window.resize(1440, 900);
    await window.press('t', KEYS.home, KEYS.right, KEYS.right, KEYS.right);
    await window.click('//*[@role="tab"][contains(., "What the model saw")]');
    await window.expectText('[aria-label=Inspector]', 'The model keeps no memory');
    await expect.poll(() => window.evaluate('return document.getAnimations().length')).toBe(0);

    mkdirSync('docs', { recursive: true });
    writeFileSync('docs/screenshot.png', await window.screenshot());
  });
});
