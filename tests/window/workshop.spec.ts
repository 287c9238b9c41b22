import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { DesktopWindow, KEYS, test } from './desktop-window';

const button = (name: string) => `//button[normalize-space()="${name}"]`;
const FOLDER = 'return document.querySelector("main header code").title';

test('the real window loads the code editor, and saves what is typed into it', async ({
  sandbox,
}) => {
  await DesktopWindow.using(sandbox, async (window) => {
    await window.click(button('Workshop'));
    await window.click(button('New scenario'));
    await window.click('//dialog//input');
    await window.press(...'mine');
    await window.click(button('Create'));
    await window.click(button('Tools'));
    await window.expectText('.cm-content', 'def wall_area');
    await window.click(button('Add a tool'));
    await window.expectText('[aria-label=Schema]', 'my_tool');
    await window.press(...Array<string>('def '.length).fill(KEYS.right), ...'not');
    await window.expectText('[aria-label=Schema]', 'notmy_tool');
    const file = join(await window.evaluate<string>(FOLDER), 'tools.py');
    await expect.poll(() => readFileSync(file, 'utf8')).toContain('def notmy_tool(');
  });
});
