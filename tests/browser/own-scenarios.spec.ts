// Runs of a scenario that is a folder of the user's own, which can change or go at any time.

import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { newLane } from '../../ui/src/run/settings/lanes';
import { callOn } from '../support/api';
import { inTurn, type ModelServer } from '../support/model-server';
import { audit } from './audit';
import { expect, lastSent, test as base, type Parts } from './fixtures';

const SCENARIO = `
title = "Tea for a meeting"
judge.function = "_right_answer"
plain.system = "You work out tea."
agent.system = "You work out tea. Use the tools."

[[cases]]
prompt = "How many bags for 7 people?"
facts = { people = 7 }
follow_ups = [{ prompt = "And for 9?", facts = { people = 9 } }]
`;
const TOOLS = `
def bags(people: int) -> int:
    """Counts the tea bags for a meeting."""
    print("boiling for", people)
    return people * 2


def _right_answer(people: int) -> int:
    return people * 2
`;

const stepWith = (ui: Parts, hasText: string) => ui.steps('Agent').filter({ hasText });
const fork = (ui: Parts) => ui.untilSaved(() => ui.button('Fork').click());

function asksForBags(model: ModelServer) {
  model.script.agent = inTurn({ call: ['bags', { people: 7 }] }, { text: 'You need 14 bags.' });
}

async function openForkAtTheTool(ui: Parts) {
  await stepWith(ui, 'Tool returns').first().click();
  await ui.button('Fork here').click();
}

/** Its `folder` holds a scenario that has just been run. */
const test = base.extend<{ folder: string }>({
  folder: async ({ page, sandbox, launch, model, ui }, use) => {
    asksForBags(model);
    sandbox.write('tea/tools.py', TOOLS);
    const folder = dirname(sandbox.write('tea/scenario.toml', SCENARIO));
    const call = callOn(await launch({ lanes: ['plain', 'agent'].map(newLane) }));
    const scenario = await call({ command: 'add_scenario_folder', folder });
    await page.reload();
    await ui.choose(scenario);
    await ui.run();
    await use(folder);
  },
});

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('a fork uses the snapshot, unless it is told to take the changed folder', async ({
  folder,
  model,
  ui,
}) => {
  writeFileSync(join(folder, 'tools.py'), TOOLS.replace('people * 2', 'people * 300'));
  await openForkAtTheTool(ui);
  await expect(ui.dialog).toContainText('The scenario has changed since this run');
  await ui.change('Just run again');
  await audit('A fork of a changed scenario', ui.dialog);
  await fork(ui);
  expect(lastSent(model)).toContain('"14"');
  await expect(ui.family).not.toContainText('has changed');

  await openForkAtTheTool(ui);
  await ui.change('Just run again');
  await ui.dialog.getByLabel('Use the scenario as it is now').check();
  await fork(ui);
  expect(lastSent(model)).toContain('"2100"');
  await expect(ui.family).toContainText('The scenario has changed since the parent ran');
});

test('a run whose folder is gone is still read, followed up and forked', async ({
  page,
  folder,
  model,
  ui,
}) => {
  rmSync(folder, { recursive: true });
  await page.reload();
  await expect(page.getByText('Its scenario is gone or has faults.')).toBeVisible();
  // Its prompt is not offered to the scenario that stands in.
  await expect(ui.prompt).not.toHaveValue(/bags/);

  await stepWith(ui, 'Tool returns').click();
  await expect(ui.inspector).toContainText('boiling for 7');
  await ui.inspector.getByText('About this tool').click();
  await expect(ui.inspector).toContainText('Counts the tea bags for a meeting.');
  await expect(ui.inspector.getByText('return people * 2')).toBeVisible();
  await expect(ui.inspector).not.toContainText('_right_answer');
  await audit('A run whose folder is gone', ui.inspector);

  await ui.button('Read it as it was').click();
  await expect(ui.dialog).toContainText('You work out tea. Use the tools.');
  await ui.button('tools.py').click();
  await expect(ui.dialog).toContainText('def _right_answer');
  await audit('The snapshot', ui.dialog);
  await ui.button('Close').click();

  await openForkAtTheTool(ui);
  await expect(ui.dialog).toContainText('The fork uses the run’s own snapshot');
  await ui.change('Arguments');
  await ui.field('people').fill('50');
  await fork(ui);
  expect(lastSent(model)).toContain('"100"');

  model.script.agent = inTurn({ text: 'You need 18 bags.' });
  await ui.followUp('And for 9?');
  await expect(ui.score('Agent')).toContainText('Correct');
});

test('a run whose folder has a fault keeps its breakpoints and shows its files', async ({
  folder,
  model,
  ui,
}) => {
  await ui.breakAt('Before bags');
  writeFileSync(join(folder, 'tools.py'), 'def bags(');
  await openForkAtTheTool(ui);
  await expect(ui.dialog).toContainText('The scenario is gone or has faults');
  await ui.button('Cancel').click();
  await ui.change('Source');
  await audit('The source', ui.button('The scenario’s files'));
  await ui.button('The scenario’s files').click();
  await expect(ui.dialog).toContainText('“Tea for a meeting”, as this run had it');
  await ui.button('Close').click();

  model.script.agent = inTurn({ call: ['bags', { people: 9 }] });
  await ui.field('Follow-up').click();
  await ui.field('Follow-up').fill('And for 9?');
  await ui.button('Follow up').click();
  await expect(ui.paused).toContainText('before bags runs');
});

test('only an agent lane is exported as a script, which has the run’s own tools', async ({
  page,
  sandbox,
  folder,
  ui,
}) => {
  rmSync(folder, { recursive: true });
  const script = page.getByRole('radio', { name: /^Python script.*outside the sandbox/ });
  await ui.button('Export').click();
  await script.check();
  await audit('The export of a script', ui.dialog);
  await ui.field('What').selectOption('Only Plain call');
  await expect(script).toHaveCount(0);
  await expect(page.getByRole('radio', { name: /^Web page/ })).toBeChecked();

  await ui.field('What').selectOption('Only Agent');
  await expect(script).toBeChecked();
  const file = await ui.saveExport(sandbox.folder);
  expect(file).toMatch(/\.py$/);
  expect(readFileSync(file, 'utf8')).toContain('def bags(people: int)');
  expect(readFileSync(file, 'utf8')).toContain('You work out tea. Use the tools.');
});

base(
  'a workspace is shown as the run had it, until another question is asked',
  async ({ page, sandbox, launch, model, ui }) => {
    model.script.reply = () => ({ text: 'I found nothing.' });
    const call = callOn(await launch({ lanes: ['plain', 'agent'].map(newLane) }));
    const scenario = await call({
      command: 'new_scenario',
      name: 'bugs',
      parent: sandbox.folder,
      copy_of: 'fix-bug',
    });
    await page.reload();
    await ui.choose(scenario);
    await ui.run();
    const workspaces = join(sandbox.folder, 'bugs', 'workspaces');
    for (const name of readdirSync(workspaces)) {
      const file = join(workspaces, name);
      writeFileSync(
        file,
        readFileSync(file, 'utf8').replace('[files]', '[files]\n"added.txt" = "Later."'),
      );
    }
    await page.reload();

    await ui.button('Files').click();
    await expect(ui.dialog).toContainText('as the run below had them');
    await expect(ui.field('Files')).toContainText('.py');
    await expect(ui.button('added.txt')).toHaveCount(0);
    await ui.button('Close').click();
    await ui.prompt.click();
    await ui.prompt.fill('What is new?');
    await ui.button('Files').click();
    await expect(ui.button('added.txt')).toBeVisible();
  },
);
