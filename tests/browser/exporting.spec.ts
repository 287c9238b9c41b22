import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { serveOnLoopback } from '../support/loopback';
import { chatLog } from '../support/traces';
import { expect, test } from './fixtures';

const KEY = `sk-${'a1B2c3D4'.repeat(5)}`;
const PRIVATE = JSON.stringify(chatLog('Brest', { result: `Ask ada@tides.example, key ${KEY}` }));

test('one lane or all can be exported, in each format', async ({ page, sandbox, launch, ui }) => {
  async function exported(format: string, what = 'The whole comparison') {
    await ui.button('Export').click();
    await ui.field('What').selectOption({ label: what });
    await page.getByRole('radio', { name: format }).check();
    await expect(ui.dialog).toContainText('Nothing looks like a key');
    return ui.saveExport(sandbox.folder);
  }
  await launch();
  await ui.run();

  const agent = readFileSync(await exported('Markdown', 'Only Agent'), 'utf8');
  expect(agent).toContain('split_bill');
  expect(agent).not.toContain('129.00');
  expect(readFileSync(await exported('Markdown'), 'utf8')).toContain('129.00');
  expect(readFileSync(await exported('OTLP file'), 'utf8')).toContain('gen_ai.operation.name');

  const file = await exported('Passlight file');
  await ui.button('Library').click();
  await ui.saved.getByRole('button', { name: 'Delete' }).click();
  await ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(ui.saved).toHaveCount(0);
  sandbox.passlight('import', file);
  await page.reload();
  await expect(ui.score('Plain call')).toContainText('$129.00');
});

test('keys and addresses are pointed out, and masked unless the user objects', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  async function exported(mask: boolean) {
    await ui.saved.getByRole('button', { name: 'Export' }).click();
    await expect(ui.dialog).toContainText('1 key and 1 e-mail address');
    await expect(ui.dialog).toContainText('ada@tides.example');
    await expect(ui.dialog).not.toContainText(KEY);
    if (!mask) await page.getByRole('checkbox', { name: 'Mask them' }).uncheck();
    return readFileSync(await ui.saveExport(sandbox.folder), 'utf8');
  }
  sandbox.passlight('import', sandbox.write('private.json', PRIVATE));
  await launch();
  await ui.button('Library').click();
  expect(await exported(true)).not.toMatch(new RegExp(`${KEY}|ada@`));
  expect(await exported(false)).toContain(KEY);
});

test('a run is pushed to a collector, whose refusal is shown', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const taken: string[] = [];
  const collector = await serveOnLoopback(async (request, response) => {
    const body = await buffer(request);
    if (request.headers.authorization === 'Basic open') taken.push(`${request.url} ${body}`);
    else response.statusCode = 401;
    response.end();
  });
  try {
    sandbox.passlight('import', sandbox.write('private.json', PRIVATE));
    await launch();
    await ui.button('Export').click();
    await expect(page.getByRole('checkbox', { name: 'Mask them' })).toBeChecked();
    await page.getByRole('radio', { name: 'OTLP collector' }).check();
    await ui.field('Address').fill(collector.url);
    await ui.button('Send').click();
    await expect(ui.alert).toContainText('answered 401');

    await page.getByRole('textbox', { name: 'Headers' }).fill('Authorization: Basic open');
    await ui.button('Send').click();
    await expect(page.getByText(/The collector took \d+ spans/)).toBeVisible();
    expect(taken).toEqual([expect.stringMatching(/^\/v1\/traces .*Brest/s)]);
    expect(taken[0]).not.toContain(KEY);

    await ui.button('Export').click();
    await page.getByRole('radio', { name: 'OTLP collector' }).check();
    await expect(ui.field('Address')).toHaveValue(collector.url);
    await expect(page.getByRole('textbox', { name: 'Headers' })).toHaveValue('');
  } finally {
    await collector.close();
  }
});

test('notes go out only if the user chooses, or in an unmasked Passlight file', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const notes = page.getByRole('checkbox', { name: 'Include your 1 note' });
  const saved = async () => readFileSync(await ui.saveExport(sandbox.folder), 'utf8');
  const choose = (name: string) => page.getByRole('radio', { name }).check();
  sandbox.passlight('import', sandbox.write('private.json', PRIVATE));
  await launch();
  await page.getByRole('option', { name: /Tool returns/ }).click();
  await ui.button('Add a note').click();
  await ui.field('Note').fill('Looks dubious');
  await ui.button('Save').click();

  await ui.button('Export').click();
  await choose('Markdown');
  await expect(notes).not.toBeChecked();
  expect(await saved()).not.toContain('Looks dubious');

  await ui.button('Export').click();
  await choose('Markdown');
  await notes.check();
  expect(await saved()).toContain('Looks dubious');

  await ui.button('Export').click();
  await choose('OTLP file');
  await expect(ui.dialog).toContainText('This format holds no notes');
  await choose('Passlight file');
  await expect(notes).not.toBeChecked();
  await page.getByRole('checkbox', { name: 'Mask them' }).uncheck();
  await expect(notes).toBeChecked();
  expect(await saved()).toContain('Looks dubious');
});

test('nothing goes out if the search for secrets has failed', async ({ page, launch, ui }) => {
  const commands: string[] = [];
  await launch();
  await page.route('**/api/call', (route) => {
    commands.push(route.request().postDataJSON().command);
    return commands.at(-1) === 'secrets' ? route.abort() : route.continue();
  });
  await ui.button('Export').click();
  await ui.button('Save').click();
  await expect(ui.dialog.getByRole('alert')).toBeVisible();
  expect(commands).not.toContain('export');
});
