// Takes the README's picture: the real window, on the last turn of the first example.

import { mkdirSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { DesktopWindow, test } from './desktop-window';

test('docs/screenshot.png', async ({ sandbox }) => {
  await DesktopWindow.using(sandbox, async (window) => {
    await window.expectText('main', 'Recorded example');
    await window.resize(1440, 900);
    await window.click('//*[@aria-label="Turns"]/li[last()]/button');
    await window.expectText('[aria-label=Agent]', 'Total');
    await expect.poll(() => window.evaluate('return document.getAnimations().length')).toBe(0);

    mkdirSync('docs', { recursive: true });
    writeFileSync('docs/screenshot.png', await window.screenshot());
  });
});
