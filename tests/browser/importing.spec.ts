import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { chatLog, jsonLines, modelSpan, otlp, toolSpan } from '../support/traces';
import { expect, test, type Parts } from './fixtures';

const QUESTION = modelSpan(1, 'When is high tide in Cork?', 'I will look.');

async function choose(page: Page, ui: Parts, button: string, paths: string | string[]) {
  await ui.button('Import').click();
  const choosing = page.waitForEvent('filechooser');
  await ui.button(button).click();
  await (await choosing).setFiles(paths);
}

/** Drags as the system would, so that the page gets real files and folders. */
async function drop(page: Page, ...files: string[]) {
  const browser = await page.context().newCDPSession(page);
  const drag = { x: 400, y: 400, data: { items: [], files, dragOperationsMask: 1 } };
  await browser.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
  await browser.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag });
  await expect(page.getByText('Drop to import')).toBeVisible();
  await browser.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
  await expect(page.getByText('Drop to import')).toHaveCount(0);
}

async function paste(page: Page, text: string) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press('ControlOrMeta+v');
}

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a dropped run opens at once, is never copied, and grows with its file', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const file = sandbox.write('tide & wind #1.txt', otlp(QUESTION));
  await launch();
  await drop(page, file);
  await expect(page.getByText('1 new run.')).toBeVisible();
  await expect(ui.dialog).toHaveCount(0);
  await expect(page.getByRole('listbox')).toContainText('high tide in Cork');

  await drop(page, file);
  await expect(page.getByText('1 unchanged run.')).toBeVisible();

  sandbox.write('tide & wind #1.txt', otlp(QUESTION, toolSpan(2, 'tide_table', 'High at 12:04')));
  await drop(page, file);
  await expect(page.getByText('1 updated run.')).toBeVisible();
  await expect(page.getByRole('listbox')).toContainText('High at 12:04');
  await ui.button('Library').click();
  await expect(ui.saved).toHaveCount(1);
  await expect(ui.saved).toContainText('OpenTelemetry GenAI · tide & wind #1.txt');
});

test('a long report opens at its first refusal', async ({ page, sandbox, launch, ui }) => {
  for (const name of 'abcdefghijkl') sandbox.write(`logs/${name}.json`, '{ oops }');
  sandbox.write('logs/tides.json', JSON.stringify(chatLog('Brest')));
  await launch();
  await drop(page, join(sandbox.folder, 'logs'));
  await expect(ui.dialog).toContainText('12 files not imported.');
  await expect(ui.dialog.getByRole('listitem').first()).toBeInViewport();
});

for (const way of ['dropped', 'chosen']) {
  test(`a ${way} folder gets a report for each file`, async ({ page, sandbox, launch, ui }) => {
    sandbox.write('logs/a/two.jsonl', jsonLines([chatLog('Brest'), chatLog('Dover')]));
    sandbox.write('logs/broken.json', '{\n  "messages": [\n  oops ]\n}');
    sandbox.write('logs/cut.jsonl', `${jsonLines([chatLog('Cork')])}{"messages": [{"ro`);
    sandbox.write('logs/.git/config', 'hidden');
    const folder = join(sandbox.folder, 'logs');
    await launch();
    await (way === 'dropped' ? drop(page, folder) : choose(page, ui, 'Choose a folder', folder));

    await expect(ui.dialog).toContainText('3 new runs. 1 file not imported.');
    await expect(ui.dialog.getByRole('listitem')).toHaveText([
      /logs\/broken\.json.*line 3.*Not imported/is,
      /logs\/cut\.jsonl.*1 new run.*cut off/s,
      /logs\/a\/two\.jsonl.*OpenAI chat · 2 new runs/s,
    ]);
    await ui.button('Show in the Library').click();
    await expect(ui.saved).toHaveCount(3);
  });
}

test('a single run with a warning opens behind its report', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const file = sandbox.write('cut.jsonl', `${jsonLines([chatLog('Cork')])}{"messages": [{"ro`);
  await launch();
  await choose(page, ui, 'Choose files', file);
  await expect(ui.dialog).toContainText('cut off');
  await expect(page.locator('[role=listbox]')).toContainText('high tide in Cork');
});

test('a trace can be pasted, but not by pasting into a field', async ({ page, launch, ui }) => {
  await launch();
  await ui.prompt.clear();
  await paste(page, JSON.stringify(chatLog('Dover')));
  await expect(ui.prompt).toHaveValue(/Dover/);
  await ui.prompt.blur();
  await paste(page, JSON.stringify(chatLog('Brest', { result: 'ebb '.repeat(800_000) })));
  await expect(page.getByRole('listbox')).toContainText(['high tide in Brest']);

  await ui.button('Import').click();
  await ui.field('Paste a trace').focus();
  await paste(page, 'Dear diary');
  await expect(ui.dialog.getByRole('listitem')).toHaveText([/Pasted text.*Not imported/s]);
  await ui.button('Close').click();
  await ui.button('Library').click();
  await expect(ui.saved).toHaveCount(1);
});

test('an import shows its progress, and a cancel keeps what it has', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const files = ['Brest', 'Cork', 'Dover'].map((port) =>
    sandbox.write(`${port}.json`, JSON.stringify(chatLog(port))),
  );
  await launch();
  const held = new Promise<() => Promise<void>>((hold) =>
    page.route(/import.*Cork/, (route) => hold(() => route.abort())),
  );
  await choose(page, ui, 'Choose files', files);
  await expect(ui.dialog).toContainText('File 2 of 3');
  await expect(ui.dialog.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '33');

  await ui.button('Close').click();
  await ui.button('Importing…').click();
  await ui.button('Cancel the import').click();
  await (
    await held
  )();
  await expect(ui.dialog).toContainText('Cancelled. 1 new run.');
  await expect(ui.dialog).not.toContainText('Dover');
});
