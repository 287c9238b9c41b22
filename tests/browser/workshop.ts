// The Workshop's parts, and the files behind them.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { expect, test as base } from './fixtures';

type FileName = 'scenario.toml' | 'tools.py';

function partsOf(page: Page, parent: string) {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const textbox = (name: string) => page.getByRole('textbox', { name, exact: true });
  const show = (name: string) => page.getByRole('tab', { name, exact: true }).click();
  const folder = join(parent, 'mine');

  return {
    folder,
    textbox,
    show,
    faults: page.getByRole('region', { name: 'Faults' }),
    tool: page.getByRole('complementary', { name: 'Tool' }),
    schema: page.getByRole('region', { name: 'Schema' }),
    tried: page.getByRole('region', { name: 'What came of it' }),
    /** The line that has the caret. */
    caretLine: page.locator('.cm-focused .cm-activeLine'),
    path: (name: string) => join(folder, name),
    onDisk: (name: string) => readFileSync(join(folder, name), 'utf8'),
    item: (name: string) => page.getByRole('listitem', { name, exact: true }),
    items: (name: string) => page.getByRole('list', { name, exact: true }).locator('> li'),
    untilSaved: () => expect(page.getByText('All saved')).toBeVisible(),

    /** Makes the scenario `mine`, and opens it. */
    async create(copyOf?: string) {
      await button('Workshop').click();
      await button('New scenario').click();
      await fill(page.getByRole('dialog'), { Name: 'mine', 'Put its folder in': parent });
      if (copyOf) await page.getByLabel('Start from').selectOption(copyOf);
      await button('Create').click();
      await expect(page.getByText('No faults')).toBeVisible();
    },

    /** Replaces all of a file, as pasting would. */
    async write(name: FileName, text: string) {
      await show(name === 'tools.py' ? 'Tools' : name);
      await textbox(name).press('ControlOrMeta+a');
      await page.keyboard.insertText(text);
    },
  };
}

export async function fill(within: Locator, fields: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(fields))
    await within.getByRole('textbox', { name, exact: true }).fill(text);
}

export const test = base.extend<{ workshop: ReturnType<typeof partsOf> }>({
  workshop: ({ page, sandbox }, use) => use(partsOf(page, sandbox.folder)),
});

export { expect };
