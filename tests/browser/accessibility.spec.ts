// Axe looks at every screen and every main dialog, in both themes.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { FOREVER, inTurn } from '../support/model-server';
import { audit } from './audit';
import { expect, test } from './fixtures';
import { stepsOn, VOYAGE } from './voyage';

// A colour that is still fading in would be measured half way.
test.use({ contextOptions: { reducedMotion: 'reduce' } });

/** Opens the dialog that each button leads to, and closes it again. */
async function auditDialogs(page: Page, ...buttons: (string | RegExp)[]): Promise<void> {
  for (const name of buttons) {
    await page.getByRole('button', { name, exact: true }).first().click();
    await audit(`The dialog of ${name}`, page.getByRole('dialog'));
    await page.keyboard.press('Escape');
  }
}

test('Compare: its views, tabs and dialogs, and the exported page', async ({
  page,
  sandbox,
  launch,
  ui,
}) => {
  await launch();
  await ui.run();
  await ui.button('Add a lane').click();
  await audit('A finished run and a menu', ui.button('Add Planner'));
  await ui.steps('Agent').nth(1).click();
  for (const tab of ['What the model saw', 'Wire', 'Tokens', 'JSON']) {
    await ui.tab(tab).click();
    await audit(tab, page.getByRole('tabpanel'));
  }
  for (const view of ['Sequence', 'Waterfall', 'Source']) {
    await ui.change(view);
    await audit(view, page.getByRole('region', { name: view }));
  }
  await ui.change('Cards');
  await auditDialogs(page, /^Setup/, 'Settings of Agent', 'Fork here', 'Add a note');
  await auditDialogs(page, 'Keyboard shortcuts', 'Export');

  await ui.button('Is this an agent?').click();
  await audit('The vote', ui.field('Show of hands'));
  await ui.button('One more for Yes').click();
  await ui.button('Show the definitions').click();
  await audit('The definitions', ui.button('Change the vote'));
  await ui.button('Close the definitions').click();

  await ui.inspector.getByRole('button', { name: 'Diff' }).click();
  await ui.button('With Workflow').click();
  await audit('Diff', page.getByRole('region', { name: 'Run B' }));

  await ui.button('Compare').click();
  await ui.button('Export').click();
  await page.goto(pathToFileURL(await ui.saveExport(sandbox.folder)).href);
  await audit('An exported page', ui.inspector);
});

test('Compare: other scenarios, and runs that wait', async ({ page, launch, model, ui }) => {
  await launch({ lanes: ['plain', 'agent'].map(newLane) });
  await ui.choose('launch-server');
  await audit('A plan', ui.lane('Planner'));
  await ui.choose('weather');
  await ui.button(/^Facts/).click();
  await auditDialogs(page, 'Live tools off');
  await audit('The facts', ui.button('Live tools off'));

  model.script.agent = inTurn({ call: ['delete_file', { path: 'build.log' }] });
  await ui.choose('tidy-files', 'junk');
  await auditDialogs(page, 'Files');
  await ui.start();
  await audit('An approval', ui.button('Allow'));
  await auditDialogs(page, 'Edit');
  await ui.button('Cancel').click();
  await expect(ui.score('Agent')).toContainText('Cancelled');

  await ui.choose('bill');
  await ui.button('Be the model').click();
  await ui.button('Be the model of Agent').click();
  await audit('The model’s seat', ui.button('Send reply'));
  await ui.button('Cancel').click();

  await ui.breakAt('At the start');
  await ui.start();
  await audit('A pause', ui.paused);
  await auditDialogs(page, 'Edit step');
});

test('importing, the Library, the Receiver and Models', async ({ page, sandbox, launch, ui }) => {
  await launch();
  await ui.button('Import').click();
  await audit('Import', ui.dialog);
  const choosing = page.waitForEvent('filechooser');
  await ui.button('Choose files').click();
  await (await choosing).setFiles([sandbox.write('a.json', VOYAGE), sandbox.write('b.json', '{')]);
  await audit('The import report', page.getByRole('dialog', { name: 'Import report' }));
  await page.keyboard.press('Escape');

  await ui.button('Library').click();
  await ui.button('Filter').click();
  await audit('The Library', ui.saved);
  await auditDialogs(page, 'Tags', 'Rename', 'Delete');
  await ui.saved.getByRole('button').first().click();
  await stepsOn(page).numbered(5).click();
  await ui.button('Find').click();
  await page.keyboard.type('gale');
  await audit('An imported run', ui.inspector);

  await ui.button('Receiver').click();
  await audit('The Receiver', ui.button('Switch on'));
  for (const title of ['Your models', 'Inside Passlight', 'Any other server', 'Prices']) {
    await ui.openModels(title);
    await audit(title, page.getByRole('heading', { name: title }));
  }
  await auditDialogs(page, 'Add a price');
});

test('Trials and Lessons', async ({ page, launch, ui }) => {
  await launch();
  await ui.button('Trials').click();
  const recorded = page.getByRole('region', { name: 'Recorded trials' }).getByRole('button');
  await audit('Trials', recorded);
  await auditDialogs(page, 'New trials…');
  await recorded.click();
  for (const chart of ['Cases', 'Answers', 'Paths', 'Tokens']) {
    await ui.change(chart);
    await audit(chart, page.getByRole('region', { name: 'Results' }));
  }
  await auditDialogs(page, /^Agent: \d+ of/);

  await ui.button('Lessons').click();
  await audit('Lessons', ui.button('Start'));
  await auditDialogs(page, 'Glossary', 'Copy', 'Add a folder');
  await ui.button('Start').nth(2).click();
  const choices = page.getByRole('group', { name: 'Choices' }).getByRole('button');
  await audit('A lesson’s question', choices);
  await choices.first().click();
  await audit('Its answers', ui.button('See the step'));
});

test('the Talk screen, class packs and presenting', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  await launch();
  await ui.button('For the talk').click();
  await ui.button('Add to the running order').click();
  await ui.button('Talk').click();
  await ui.button('Add notes').click();
  await ui.button('Check readiness').click();
  await audit('Talk', page.getByText('Everything works'));
  await auditDialogs(page, 'Add', 'Reset votes and progress', 'Load a class pack');
  await ui.button('Write a class pack').click();
  await ui.field('A new or empty folder').fill(join(sandbox.folder, 'stick'));
  await audit('Writing a pack', ui.dialog);
  await ui.button('Write').click();
  await audit('Its report', page.getByText('The class pack is written'));
  await page.keyboard.press('Escape');

  model.script.reply = () => ({ holdUntil: FOREVER });
  await ui.button('Present').click();
  await ui.button('My notes').click();
  await audit('Presenting, with notes', page.getByText('This is the last item.'));
  await ui.button('Hide my notes').click();
  await ui.start();
  await ui.button(/^Switch to the recording/).click();
  await audit('A recording in place of a live run', page.getByText('Recording, not live.'));
});
