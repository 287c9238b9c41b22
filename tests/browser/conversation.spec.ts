import { newLane } from '../../ui/src/run/settings/lanes';
import { FOREVER, type ModelServer } from '../support/model-server';
import { expect, test } from './fixtures';

const TWENTY_ONE = 'Make it 21 people.';
const twins = { lanes: ['plain', 'plain'].map(newLane) };

/** How many messages each request had that ended in these words. */
function stacksFor({ requests }: ModelServer, words: string): number[] {
  const stacks = requests.map(({ body }) => body?.messages ?? []);
  return stacks
    .filter((stack) => stack.at(-1)?.content === words)
    .map(({ length }) => length)
    .toSorted();
}

test('a case’s follow-ups are one click away, are judged, and the turns can be gone through', async ({
  page,
  launch,
  ui,
}) => {
  await launch({ lanes: ['program', 'plain'].map(newLane) });
  await expect(ui.field('Follow-up')).toHaveCount(0);
  await ui.run();
  await ui.untilSaved(() => ui.button(TWENTY_ONE).click());
  await expect(ui.steps('Plain call').first()).toContainText(TWENTY_ONE);
  await expect(ui.score('Program')).toContainText(/\$129\.2\d.*Correct/s);
  await expect(ui.button('And with a 20% tip?')).toBeVisible();
  await expect(page.getByText('not been run yet')).toHaveCount(0);

  await ui.button('Previous turn').click();
  await expect(ui.score('Program')).toContainText('$135.70');
  await page.keyboard.press('n');
  await expect(ui.field('Turn')).toHaveValue('1');
  await page.reload();
  await expect(ui.field('Turn')).toHaveValue('1');
  await expect(ui.prompt).toHaveValue(/2300/);
});

test('a follow-up in one’s own words is judged only with facts', async ({ launch, ui }) => {
  await launch({ lanes: ['program', 'plain'].map(newLane) });
  await ui.run();
  await ui.followUp('Ten of us pay.');
  await expect(ui.score('Plain call')).toContainText('No verdict');
  await expect(ui.button('And with a 20% tip?')).toHaveCount(0);

  await ui.field('Follow-up').fill('I mean it: ten.');
  await ui.button('Add facts').click();
  await ui.button('Copy the earlier facts').click();
  await ui.field('people').fill('ten');
  await ui.button('Follow up').click();
  await expect(ui.alert).toContainText('“people” is not a whole number');
  await ui.field('people').fill('10');
  await ui.untilSaved(() => ui.field('Follow-up').press('Enter'));
  await expect(ui.score('Program')).toContainText(/\$271\.40\s*Correct/);
  await expect(ui.field('Follow-up')).toHaveValue('');
});

test('memory is set for one lane or for all, and decides what is sent', async ({
  page,
  launch,
  model,
  ui,
}) => {
  await launch(twins);
  await ui.button('Settings of Plain call B').click();
  await ui.dialog.getByLabel('Memory').selectOption('off');
  await ui.button('Save').click();
  await ui.run();
  await expect(ui.field('Memory')).toHaveValue('own');
  await ui.followUp('Second');
  expect(stacksFor(model, 'Second')).toEqual([2, 4]);
  await expect(page.getByText('These lanes differ in memory')).toBeVisible();

  await ui.field('Memory').selectOption('full');
  await ui.followUp('Third');
  expect(stacksFor(model, 'Third')).toEqual([6, 6]);
  await expect(ui.field('Memory')).toHaveValue('full');
});

test('trimmed memory keeps what the setup has room for', async ({ launch, model, ui }) => {
  model.script.plain = { text: 'Fine.' };
  await launch(twins);
  await ui.prompt.fill('A long story. '.repeat(100));
  await ui.run();
  await ui.followUp('Second');
  await ui.setup.click();
  await ui.dialog.getByLabel('Trimmed memory').fill('100');
  await ui.button('Save').click();
  await ui.field('Memory').selectOption('trimmed');
  await ui.followUp('Third');
  expect(stacksFor(model, 'Third')).toEqual([4, 4]);
});

test('a running turn can be cancelled from an earlier one', async ({ launch, model, ui }) => {
  await launch({ lanes: ['program', 'plain'].map(newLane) });
  await ui.run();
  model.script.plain = { text: 'Hmm', holdUntil: FOREVER };
  await ui.button(TWENTY_ONE).click();
  await expect(ui.lane('Plain call')).toContainText('Hmm');
  await expect(ui.field('Follow-up')).toHaveCount(0);
  await ui.field('Turn').selectOption('0');
  await ui.button('Cancel').click();
  await expect(ui.field('Follow-up')).toBeVisible();
  await ui.button('Next turn').click();
  await expect(ui.score('Plain call')).toContainText('Cancelled');
});

test('a conversation is one row of the Library, and a lane is deleted in every turn', async ({
  page,
  launch,
  ui,
}) => {
  await launch({ lanes: ['program', 'plain', 'agent'].map(newLane) });
  await ui.run();
  await ui.untilSaved(() => ui.button(TWENTY_ONE).click());
  await ui.button('Library').click();
  const row = page.getByRole('region', { name: 'Saved comparisons' }).getByRole('listitem');
  await expect(row).toContainText(/Make it 21 people.*2 turns.*Program.*2 of 2 correct/s);
  await expect(row.getByRole('term')).toHaveText(['Program', 'Plain call', 'Agent']);

  await ui.button('Delete').click();
  await page.getByLabel('Only the agent lane, in every turn').check();
  await ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(row.getByRole('term')).toHaveText(['Program', 'Plain call']);
  await ui.button('Compare').click();
  await ui.button('Previous turn').click();
  await expect(page.getByRole('listbox')).toHaveCount(2);
});

test('a follow-up that is typed over another is not judged by its facts', async ({
  launch,
  ui,
}) => {
  await launch();
  await ui.run();
  await ui.field('Follow-up').fill('Ten of us pay.');
  await ui.button('Add facts').click();
  await ui.button('Copy the earlier facts').click();
  await ui.button('With facts').click();
  await ui.followUp('Five of us pay.');
  await expect(ui.score('Plain call')).toContainText('No verdict');
});
