import type { Sandbox } from '../support/sandbox';
import { chatLog, jsonLines, modelSpan, otlp } from '../support/traces';
import { expect, test } from './fixtures';

function stock(sandbox: Sandbox) {
  const gale = chatLog('Dover', { tool: 'forecast', result: 'A <b>gale</b> from the west' });
  sandbox.passlight(
    'import',
    sandbox.write('chats.jsonl', jsonLines([chatLog('Brest'), gale])),
    sandbox.write('spans.json', otlp(modelSpan(1, 'Is Cork a port?', 'It is.'))),
  );
}

test('a search shows where it found the words, and jumps there', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  stock(sandbox);
  await launch();
  await ui.button('Library').click();
  await expect(ui.saved).toHaveCount(3);
  await page.keyboard.type('/GALE wes');
  await expect(ui.saved).toHaveCount(1);
  const hit = page.getByRole('group', { name: 'Found in' }).getByRole('button');
  await expect(hit).toContainText('A <b>gale</b> from the west');
  await expect(hit.locator('mark')).toHaveText(['gale', 'wes']);

  await hit.click();
  await expect(page.getByRole('listbox').getByRole('option', { selected: true })).toContainText(
    'from the west',
  );
  await ui.button('Library').click();
  await expect(page.getByRole('searchbox')).toHaveValue('GALE wes');
  await page.getByRole('searchbox').fill('"west gale"');
  await expect(page.getByText('Nothing saved matches')).toBeVisible();
});

test('filters narrow the list, alone and together', async ({ page, sandbox, launch, ui }) => {
  stock(sandbox);
  await launch();
  await ui.button('Library').click();
  await ui.button('Filter').click();

  await ui.field('Source').selectOption({ label: 'OpenAI chat (2)' });
  await expect(ui.saved).toHaveText([/Dover/, /Brest/]);
  await ui.field('Tool').selectOption('forecast');
  await expect(ui.saved).toHaveText([/Dover/]);
  await ui.field('Model').selectOption('tide-2');
  await expect(page.getByText('Nothing saved matches these filters.')).toBeVisible();

  await ui.button('Clear filters').click();
  await ui.field('Status').selectOption({ label: 'Finished (3)' });
  await ui.field('Date').selectOption('between');
  await ui.field('First day').fill('2025-03-09');
  await ui.field('Last day').fill('2025-03-11');
  await expect(ui.saved).toHaveText([/Cork/]);
  await ui.button('Filter').click();
  await expect(ui.saved).toHaveCount(3);
});

test('stars and tags are kept, and can be filtered by', async ({ page, sandbox, launch, ui }) => {
  const inRow = (port: string, name: string) =>
    ui.saved.filter({ hasText: port }).getByRole('button', { name, exact: true });
  stock(sandbox);
  await launch();
  await ui.button('Library').click();
  await inRow('Brest', 'Star').click();
  await expect(inRow('Brest', 'Star')).toHaveAttribute('aria-pressed', 'true');
  await inRow('Brest', 'Tags').click();
  await ui.dialog.getByRole('textbox').fill('week 3, , tides');
  await page.keyboard.press('Enter');
  await inRow('Cork', 'Tags').click();
  await ui.dialog.getByRole('button', { name: 'week 3' }).click();
  await ui.button('Save').click();
  await expect(ui.dialog).toHaveCount(0);

  await page.reload();
  await ui.button('Library').click();
  await ui.button('Filter').click();
  await ui.field('Tag').selectOption({ label: 'week 3 (2)' });
  await expect(ui.saved).toHaveText([/Cork.*week 3/s, /Brest.*tides.*week 3/s]);
  await ui.field('Starred').check();
  await expect(ui.saved).toHaveText([/Brest/]);
});

test('all that match can be deleted, shown or not', async ({ page, sandbox, launch, ui }) => {
  const harbours = Array.from({ length: 1030 }, (_, number) => chatLog(`harbour ${number}`));
  sandbox.passlight(
    'import',
    sandbox.write('all.jsonl', jsonLines([chatLog('Brest'), ...harbours])),
  );
  await launch();
  await ui.button('Library').click();
  await ui.button('Select').click();
  const bar = page.getByRole('group', { name: 'Selection' });
  await ui.button('Select all').click();
  await expect(bar).toContainText('1,031 selected');

  await page.getByRole('searchbox').fill('harbour');
  await expect(bar).toContainText('None selected');
  await ui.button('Select all that match').click();
  await expect(bar).toContainText('1,030 selected');
  await page.getByRole('checkbox', { name: 'harbour 1028' }).uncheck();
  await bar.getByRole('button', { name: 'Delete' }).click();
  await expect(ui.dialog).toContainText('Delete 1,029 comparisons?');
  const moreFollow: boolean[] = [];
  page.on('request', (request) => {
    if (request.postData()?.includes('"delete"'))
      moreFollow.push(request.postDataJSON().more_follow);
  });
  await ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(ui.dialog).toHaveCount(0);
  expect(moreFollow).toEqual([true, false]);

  await page.getByRole('searchbox').clear();
  await expect(ui.saved).toHaveText([/harbour 1028/, /Brest/]);
  await ui.button('Compare').click();
  await expect(page.getByRole('listbox')).toContainText('harbour 1028');
});

test('a cancelled delete still erases what is left of its first batch', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  const harbours = Array.from({ length: 1002 }, (_, number) => chatLog(`harbour ${number}`));
  sandbox.passlight('import', sandbox.write('all.jsonl', jsonLines(harbours)));
  await launch();
  await ui.button('Library').click();
  await ui.button('Select').click();
  await ui.button('Select all').click();
  await page
    .getByRole('group', { name: 'Selection' })
    .getByRole('button', { name: 'Delete' })
    .click();
  const batches: number[] = [];
  await page.route('**/api/call', async (route) => {
    const { command, comparisons } = route.request().postDataJSON();
    if (command === 'delete' && batches.push(comparisons.length) === 1) {
      await ui.dialog.getByRole('button', { name: 'Cancel' }).click();
      await expect(page.locator('dialog')).toHaveCount(0);
    }
    await route.continue();
  });
  await ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => batches).toEqual([1000, 0]);
  await expect(ui.saved).toHaveCount(2);
});

test('a row that leaves the list leaves the selection', async ({ page, sandbox, launch, ui }) => {
  async function tag(port: string, tags: string) {
    await ui.saved.filter({ hasText: port }).getByRole('button', { name: 'Tags' }).click();
    await ui.dialog.getByRole('textbox').fill(tags);
    await ui.button('Save').click();
    await expect(ui.dialog).toHaveCount(0);
  }
  stock(sandbox);
  await launch();
  await ui.button('Library').click();
  await tag('Brest', 'old');
  await tag('Cork', 'old');
  await ui.button('Filter').click();
  await ui.field('Tag').selectOption({ label: 'old (2)' });
  await ui.button('Select').click();
  await ui.button('Select all that match').click();
  const bar = page.getByRole('group', { name: 'Selection' });
  await expect(bar).toContainText('2 selected');

  await tag('Cork', 'keep');
  await expect(bar).toContainText('1 selected');
  await bar.getByRole('button', { name: 'Delete' }).click();
  await ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await ui.button('Filter').click();
  await expect(ui.saved).toHaveText([/Cork/, /Dover/]);
});
