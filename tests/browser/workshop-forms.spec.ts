import { expect, fill, test } from './workshop';

test('lanes are added and removed, and a removal can be undone', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  for (const lane of ['Structured call', 'Code agent', 'Planner']) {
    await ui.button('Add a lane').click();
    await ui.button(`Add ${lane}`).click();
  }
  await expect(workshop.faults).toContainText(/No faults\s*6 lanes/);
  await ui.button('Add a field').click();
  await page.keyboard.type('answer');
  await expect(ui.alert).toContainText('Another field has that name.');
  await page.keyboard.type('_in_words\t');
  await fill(page.getByRole('group', { name: 'Field 1' }), { Name: 'cans', Description: 'whole' });
  await workshop.untilSaved();
  const before = workshop.onDisk('scenario.toml');
  expect(before).toMatch(/cans\b.*"whole".*answer_in_words/s);

  await ui.button('Remove Workflow').click();
  await expect(workshop.faults).toContainText(/No faults\s*5 lanes/);
  await expect(ui.button('Undo')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(ui.lane('Workflow')).toBeVisible();
  await expect.poll(() => workshop.onDisk('scenario.toml')).toBe(before);
});

test('votes, routes and repeats are built from forms', async ({ page, launch, ui, workshop }) => {
  await launch();
  await workshop.create();
  await workshop.show('Stages');
  const add = async (kind: string) => {
    await ui.button('Add a stage').last().click();
    await ui.button(kind).click();
  };
  await add('Vote');
  await fill(page.getByRole('group', { name: 'Field 1' }), {
    Name: 'tone',
    Choices: 'calm, cross',
  });
  // A field that is emptied again leaves nothing behind.
  await ui.field('Only if').pressSequentially('x');
  await page.keyboard.press('Backspace');
  await add('Route');
  await ui.field('Route by').selectOption('tone');
  await expect(workshop.items('Routes')).toContainText(['calm', 'cross']);
  await workshop.item('cross').getByRole('button', { expanded: false }).click();
  await ui.field('System prompt').fill('Apologise.');
  await add('Repeat');
  await ui.field('Until').fill('cans > 0');
  await workshop.item('repeat').getByRole('button', { name: 'Add a stage' }).click();
  await ui.button('Reply').click();
  await expect(workshop.items('Repeated stages')).toHaveCount(1);

  await expect
    .poll(() => workshop.onDisk('scenario.toml'))
    .toMatch(/Apologise.*cans > 0.*reply_2/s);
  expect(workshop.onDisk('scenario.toml')).not.toContain('when =');
  await expect(workshop.faults).toContainText('No faults');
});

test('cases come from a CSV file as a spreadsheet saves it', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  const csv = [
    '\uFEFFRooms of the house;;;;',
    'Question;length;width;height;Who asked',
    '"The attic; 4,5 by 3 m, 2 m high?";4,5;3;2;Me',
    'The café is 10 by 10 m, and 2,5 m high;10;10;2,5;You',
  ].join('\r\n');
  await launch();
  await workshop.create();
  await workshop.show('Cases');
  await ui.button('From a spreadsheet').click();
  const choosing = page.waitForEvent('filechooser');
  await ui.button('Choose a CSV file…').click();
  const buffer = Buffer.from(csv);
  await (await choosing).setFiles({ name: 'rooms.csv', mimeType: 'text/csv', buffer });
  await expect(ui.field('Question')).toHaveValue('prompt');
  await expect(ui.dialog.getByRole('list', { name: 'Notes' })).toContainText(/semicolon/i);
  await ui.field('Who asked').selectOption('Left out');
  await expect(ui.dialog.getByRole('cell', { name: 'length: 4.5' })).toHaveText(
    'length: 4.5, width: 3, height: 2',
  );
  await ui.button('Take the cases').click();
  await expect(page.getByTitle('The right answer')).toHaveText(['9', '46', '2', '3', '10']);
  await expect(workshop.items('Cases').last()).toContainText('The café');
});

test('pasted cells replace the cases, until that is undone', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  await workshop.show('Cases');
  await ui.button('From a spreadsheet').click();
  await expect(ui.field('Paste the cells')).toBeFocused();
  await ui.button('Take the cases').click();
  await expect(ui.alert).toContainText('There are no cases to take.');
  await ui.field('Paste the cells').fill('prompt\tanswer\nCans for a shed?\t3\nÜber?\tyes, two\n');
  await ui.change('Replace the cases');
  await ui.button('Take the cases').click();
  await expect(page.getByTitle('The right answer')).toHaveText(['3', 'yes, two']);
  await expect(workshop.faults).toContainText(/No faults.*2 cases/s);
  await ui.button('Undo').click();
  await expect(workshop.items('Cases')).toContainText(['A bedroom', 'A hall', 'A cupboard']);
});

test('what is typed in the Workshop waits, and a fact may be written as in a prompt', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  await workshop.show('Tools');
  const tried = page.getByRole('form', { name: 'Try it' }).getByRole('textbox').first();
  await tried.fill('4,5');
  await workshop.show('Cases');
  await ui.button('From a spreadsheet').click();
  await ui.field('Paste the cells').fill('prompt,answer\nHow many?,2');
  await page.keyboard.press('Escape');
  await ui.button(/^A hall/).click();
  await workshop.textbox('length').fill('1,200');
  await expect.poll(() => workshop.onDisk('scenario.toml')).toMatch(/length = 1200\b/);

  await ui.button('Library').click();
  await ui.button('Workshop').click();
  await ui.button('From a spreadsheet').click();
  await expect(ui.dialog.getByRole('table')).toContainText('How many?');
  await ui.button('Cancel').click();
  await workshop.show('Tools');
  await expect(tried).toHaveValue('4,5');
});

test('cases that nothing can judge are pointed out, and an answer in euros is a number', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  await workshop.show('Cases');
  await ui.button('From a spreadsheet').click();
  await ui
    .field('Paste the cells')
    .fill('prompt\tcolour\tshop\nWhat does a can cost?\tred\tNorth\n');
  await expect(ui.dialog).toContainText('Nothing can judge 1 case.');
  await ui.field('Paste the cells').fill('prompt\nWhat does a can cost?\n');
  await ui.change('Replace the cases');
  await ui.button('Take the cases').click();
  await expect(workshop.faults).toContainText('Nothing can judge these cases');

  await workshop.items('Cases').getByRole('button').first().click();
  await workshop.textbox('Right answer').fill('€8.40');
  await workshop.textbox('Right answer').blur();
  await expect(workshop.textbox('Right answer')).toHaveValue('8.4');
  await expect(page.getByTitle('The right answer')).toHaveText(['8.4']);
  await expect(workshop.faults).not.toContainText('Nothing can judge');
  await expect.poll(() => workshop.onDisk('scenario.toml')).toContain('answer = 8.4\n');
});
