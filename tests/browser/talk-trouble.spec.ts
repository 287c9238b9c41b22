import { callOn } from '../support/api';
import { expect, test } from './fixtures';
import { holdBack } from './hold-back';

test('edits of the talk wait out a lost connection', async ({ page, launch, ui }) => {
  const call = callOn(await launch());
  const unsaved = page.getByText('Your latest edits are not saved yet');
  await ui.button('For the talk').click();
  await ui.button('Add to the running order').click();
  await ui.button('Talk').click();
  await ui.button('Add notes').click();

  await page.route('**/api/call', (route) => route.abort());
  await ui.field('Private notes').fill('Ask who has tipped.');
  await expect(unsaved).toBeVisible();
  await page.unroute('**/api/call');
  await expect(unsaved).toHaveCount(0);
  expect((await call({ command: 'talk' })).items[0]?.notes).toBe('Ask who has tipped.');
});

test('deleting what the talk uses warns, and the audience sees no error', async ({
  page,
  launch,
  ui,
}) => {
  const confirm = () => ui.dialog.getByRole('button', { name: 'Delete' }).click();
  const interlude = page.getByText('There is nothing to show on screen for this part.');
  const place = page.getByRole('navigation', { name: 'Running order' });
  await launch();
  await ui.button('For the talk').click();
  await ui.button('Add to the running order').click();
  await ui.run();
  await ui.button('For the talk').click();
  await ui.button('Add to the running order').click();
  await ui.button('Trials…').click();
  await ui.dialog.getByLabel('Trials', { exact: true }).fill('1');
  await ui.button('Start trials').click();
  await ui.button('Add to the talk').click();

  await ui.button('Delete…').click();
  await expect(ui.dialog).toContainText('Your talk uses this: item 3');
  await confirm();
  await ui.button('Library').click();
  await ui.button('Delete').click();
  await expect(ui.dialog).toContainText('Your talk uses this: item 2');
  await confirm();

  await ui.button('Talk').click();
  await ui.button('Present from here').last().click();
  await expect(interlude).toBeVisible();
  await page.keyboard.press('PageUp');
  await expect(place).toContainText('2 / 3');
  await expect(interlude).toBeVisible();
  await expect(ui.alert).toHaveCount(0);
  await page.keyboard.press('m');
  await expect(page.getByRole('complementary', { name: 'My notes' })).toContainText(
    'It does not open',
  );
  await page.keyboard.press('PageUp');
  await expect(ui.lane('Agent')).toBeVisible();
});

test('another tab’s notes are kept, also while typing goes on during a save', async ({
  page,
  launch,
  ui,
}) => {
  const call = callOn(await launch());
  const notes = ui.field('Private notes');
  await ui.button('For the talk').click();
  await ui.button('Add to the running order').click();
  await ui.button('Talk').click();
  await ui.button('Add notes').click();
  const base = (await call({ command: 'talk' })).items;
  const added = { title: 'Added there', subject: base[0].subject, notes: '' };
  await call({
    command: 'save_running_order',
    base,
    items: [{ ...base[0], notes: 'Theirs.' }, added],
  });

  const release = await holdBack(page);
  await notes.pressSequentially('Mine, typed on.');
  release();
  await expect(page.getByRole('listitem', { name: 'Added there' })).toBeVisible();
  await expect(notes).toHaveValue('Theirs.\n\nMine, typed on.');
  await expect(notes).toBeFocused();
  const { items } = await call({ command: 'talk' });
  expect(items.map((item) => item.notes)).toEqual(['Theirs.\n\nMine, typed on.', '']);
});
