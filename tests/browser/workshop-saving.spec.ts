// Whatever happens to the files, the user's text is not lost.

import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { holdBack } from './hold-back';
import { expect, test } from './workshop';

test('typing ahead of the engine keeps every letter, the caret and the comments', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  const before = workshop.onDisk('scenario.toml');
  const release = await holdBack(page, 'edit_scenario');
  await ui.field('Title').press('Home');
  await page.keyboard.type('How to ');
  release();
  await page.keyboard.type('"really" ');
  await ui.button('Compare').click();
  await expect(page.locator('optgroup[label="Your own"]')).toHaveText(
    'How to "really" Paint a room',
  );
  const withoutTitle = (toml: string) => toml.replace(/^title = .*/m, '');
  expect(withoutTitle(workshop.onDisk('scenario.toml'))).toBe(withoutTitle(before));
});

test('a change from another editor is taken in, and its line ends are kept', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  const toml = workshop.onDisk('scenario.toml').replace('Paint a room', 'Paint a shed');
  writeFileSync(workshop.path('scenario.toml'), toml);
  await expect(ui.field('Title')).toHaveValue('Paint a shed');
  await expect(workshop.faults).toContainText('changes to scenario.toml from another editor');

  const python = `${workshop.onDisk('tools.py')}# Theirs`.replaceAll('\n', '\r\n');
  writeFileSync(workshop.path('tools.py'), python);
  await expect(workshop.faults).toContainText('tools.py from another editor');
  await workshop.show('Tools');
  await workshop.textbox('tools.py').press('ControlOrMeta+End');
  await page.keyboard.type(' and mine\n');
  await expect.poll(() => workshop.onDisk('tools.py')).toBe(`${python} and mine\r\n`);
});

for (const [choice, winner, loser] of [
  ['Mine, from the Workshop', 'Mine', 'Theirs'],
  ['The one on disk', 'Theirs', 'Mine'],
]) {
  test(`in a conflict, “${choice}” wins and the other goes into a backup`, async ({
    page,
    launch,
    ui,
    workshop,
  }) => {
    await launch();
    await workshop.create();
    const theirs = workshop.onDisk('scenario.toml').replace('Paint a room', 'Theirs');
    const release = await holdBack(page, 'save_scenario_file');
    await ui.field('Title').fill('Mine');
    writeFileSync(workshop.path('scenario.toml'), theirs);
    release();
    await expect(ui.alert).toContainText('was changed in another editor, and here too');
    expect(workshop.onDisk('scenario.toml')).toBe(theirs);

    await ui.button('Compare and choose').click();
    await expect(ui.dialog).toContainText(/title = "Mine".*title = "Theirs"/s);
    await ui.change(choice);
    await ui.button('Keep this one').click();
    await expect(ui.field('Title')).toHaveValue(winner);
    await workshop.untilSaved();
    const backup = await page.getByText('The other version is kept').locator('code').innerText();
    expect(workshop.onDisk('scenario.toml')).toContain(`title = "${winner}"`);
    expect(workshop.onDisk(backup)).toContain(`title = "${loser}"`);
  });
}

test('text that cannot be saved outlives the page, and is saved once it can be', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  renameSync(workshop.folder, `${workshop.folder}-away`);
  await ui.field('Title').fill('Still here');
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  await expect(ui.alert.first()).toContainText('Your text is kept here');
  await ui.button('All your scenarios').click();
  await expect(ui.row('Your scenarios', 'mine')).toContainText('Not saved');

  await page.reload();
  renameSync(`${workshop.folder}-away`, workshop.folder);
  await ui.button('Workshop').click();
  await ui.button('Open').click();
  await expect(ui.field('Title')).toHaveValue('Still here');
  expect(workshop.onDisk('scenario.toml')).toContain('Still here');
});

test('a deleted file is not taken for an empty one', async ({ launch, ui, workshop }) => {
  await launch();
  await workshop.create();
  const python = workshop.onDisk('tools.py');
  rmSync(workshop.path('tools.py'));
  await expect(ui.alert).toContainText('tools.py has been emptied or deleted on disk.');
  expect(readdirSync(workshop.folder)).not.toContain('tools.py');
  await ui.button('Compare and choose').click();
  await ui.button('Keep this one').click();
  await workshop.untilSaved();
  expect(workshop.onDisk('tools.py')).toBe(python);
});
