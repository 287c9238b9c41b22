import { writeFileSync } from 'node:fs';
import { audit } from './audit';
import { expect, fill, test } from './workshop';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('the Workshop’s pages and dialogs pass axe', async ({ page, launch, ui, workshop }) => {
  await launch();
  await ui.button('Workshop').click();
  await audit('The first page', page.getByText('Start from one that works'));
  await workshop.create();
  await ui.button('Add a lane').click();
  await ui.button('Add Structured call').click();
  await audit('Prompts', ui.lane('Structured call'));

  await workshop.show('Tools');
  await fill(workshop.tool, { length: '4', width: '3', height: '2' });
  await ui.button('Try').click();
  await audit('A tool that was tried', workshop.tried);
  await ui.change('Built-in tools');
  await audit('Built-in tools', ui.field('All of money'));
  await ui.change('Your functions');

  await workshop.show('Stages');
  await ui.button(/^Tool measure/).click();
  await audit('Stages', ui.field('Stage name'));
  await workshop.show('Cases');
  await ui.button(/^A bedroom/).click();
  await audit('Cases', ui.field('Right answer'));
  await ui.button('From a spreadsheet').click();
  await ui.field('Paste the cells').fill('prompt,answer\nHow many?,2');
  await audit('A spreadsheet', ui.dialog.getByRole('table'));
  await page.keyboard.press('Escape');

  await workshop.write('tools.py', workshop.onDisk('tools.py').replace('ceil(', 'ceil(('));
  await audit('A fault', ui.button(/^tools.py, line/));
  writeFileSync(workshop.path('scenario.toml'), '');
  await ui.button('Compare and choose').click();
  await audit('A conflict', ui.dialog);
});

test('it fits a small window, and the keyboard can leave the editor', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  const spillsSideways = () =>
    page.locator('html').evaluate((html) => html.scrollWidth > html.clientWidth);
  await page.setViewportSize({ width: 1024, height: 700 });
  await launch();
  await workshop.create();
  await workshop.show('Tools');
  for (const part of [ui.button('Run the comparison'), workshop.tool, workshop.faults])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await workshop.textbox('tools.py').press('Escape');
  await page.keyboard.press('Tab');
  await expect(ui.button('Add a tool')).toBeFocused();

  for (const width of [1024, 512]) {
    await page.setViewportSize({ width, height: 700 });
    for (const section of ['Prompts', 'Tools', 'Stages', 'Cases', 'scenario.toml']) {
      await workshop.show(section);
      expect(await spillsSideways(), `${section} at ${width}`).toBe(false);
    }
  }
});
