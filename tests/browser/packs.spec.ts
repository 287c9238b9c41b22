import { existsSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Sandbox } from '../support/sandbox';
import { expect, test } from './fixtures';

/** A model's file that is a header and zeros, which take no room. Gives its spec. */
function hollowModel(sandbox: Sandbox, bytes: number): string {
  const path = sandbox.write('pocket.gguf', 'GGUF');
  truncateSync(path, bytes);
  return `local:${path}`;
}

test('a pack is written with progress, and can be cancelled', async ({ launch, sandbox, ui }) => {
  const stick = join(sandbox.folder, 'stick');
  const spec = hollowModel(sandbox, 8e9);
  await launch({ model: spec, base_url: null, shortlist: [{ spec, base_url: null }] });
  await ui.button('Talk').click();
  await ui.button('Write a class pack').click();

  for (const [folder, words] of [
    ['~/stick', 'is not a whole path'],
    [sandbox.folder, 'is not empty'],
  ]) {
    await ui.field('A new or empty folder').fill(folder);
    await ui.button('Write').click();
    await expect(ui.alert).toContainText(words);
  }

  await ui.field('A new or empty folder').fill(stick);
  await ui.button('Write').click();
  await expect(ui.dialog).toContainText('of 8.0 GB');
  await ui.button('Cancel the copying').click();
  await expect(ui.dialog).toContainText('Cancelled.');
  expect(existsSync(join(stick, 'pack.toml'))).toBe(false);

  await ui.dialog.getByRole('radio', { name: 'No model' }).check();
  await ui.button('Write').click();
  await expect(ui.dialog).toContainText(/is written.*Model\s*None.*8 lessons.*9 scenarios/s);
  expect(readdirSync(stick)).toContain('pack.toml');
});

test('a learner loads a pack where the download is offered', async ({
  page,
  launch,
  sandbox,
  ui,
}) => {
  const stick = join(sandbox.folder, 'stick');
  const teacher = await Sandbox.create();
  teacher.passlight('new', join(teacher.folder, 'paint'));
  teacher.passlight('scenarios', 'add', join(teacher.folder, 'paint'));
  teacher.passlight('pack', 'write', stick, '--model', hollowModel(teacher, 1e6));
  await teacher.remove();

  await launch({ model: 'local:tiny', base_url: null });
  await ui.button('Load a class pack instead').click();
  await ui.field('The folder that holds pack.toml').fill(sandbox.folder);
  await ui.button('Load').click();
  await expect(ui.alert).toContainText('is no class pack');

  await ui.field('The folder that holds pack.toml').fill(stick);
  await page.keyboard.press('Enter');
  await expect(ui.dialog).toContainText(/pocket.*now in use.*0 new lessons.*1 new scenario/s);
  await ui.button('Close').click();
  await expect(ui.field('Scenario')).toContainText('Paint a room');
  await expect(ui.setup).toContainText('pocket');
  await expect(page.getByRole('main')).not.toContainText('The first run downloads');
  expect(sandbox.strays).toEqual([]);
});
