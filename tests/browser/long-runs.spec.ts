// A long run shows its beginning while the rest is being read.

import type { Page, Route } from '@playwright/test';
import { modelSpan, otlp, toolSpan } from '../support/traces';
import { expect, test as base } from './fixtures';
import { importText, stepsOn } from './voyage';

const PASSES = 400;
/** With the prompt and the ending. */
const STEPS = 2 * PASSES + 2;

function longTrace(): string {
  const passes = Array.from({ length: PASSES }, (_, pass) => [
    modelSpan(2 * pass + 1, 'How deep is it?', 'I will sound it.'),
    toolSpan(2 * pass + 2, 'sound', pass === PASSES - 1 ? 'Aground' : `${pass} fathoms`),
  ]);
  return otlp(...passes.flat());
}

const noteOn = (page: Page) => page.locator('[data-partial]');

/** Its `rest` is the request for the whole run, which is held until the test lets it go on. */
const test = base.extend<{ rest: Route }>({
  rest: async ({ page, sandbox, launch }, use) => {
    importText(sandbox, longTrace());
    let hold: ((route: Route) => void) | undefined;
    const held = new Promise<Route>((resolve) => (hold = resolve));
    await page.route('**/api/call', (route) => {
      const { command, most_steps } = route.request().postDataJSON();
      if (command !== 'open' || most_steps || !hold) return route.fallback();
      hold(route);
      hold = undefined;
    });
    await launch();
    await use(await held);
  },
});

test('the beginning can be stepped at once, and the rest leaves the cursor where it is', async ({
  page,
  rest,
  ui,
}) => {
  await expect(noteOn(page)).toContainText('Reading the rest');
  await expect(ui.slider).toHaveAttribute('aria-valuetext', 'Step 1');
  await expect(ui.button(/finding/)).toHaveCount(0);
  for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowRight');
  await expect(stepsOn(page).current).toContainText('1 fathoms');
  await ui.button('Find').click();
  await page.keyboard.insertText('Aground');
  await expect(page.getByRole('search')).toContainText('No step so far has this');

  await rest.continue();
  await expect(noteOn(page)).toHaveCount(0);
  await expect(ui.slider).toHaveAttribute('aria-valuetext', `Step 5 of ${STEPS}`);
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1 step');
  await expect(ui.button(/finding/)).toBeVisible();
});

test('End shows no ending before the real one has come', async ({ page, rest, ui }) => {
  await page.keyboard.press('End');
  await expect(stepsOn(page).current).toContainText(/fathoms|I will sound it/);
  await expect(ui.tab('Outcome')).toHaveCount(0);
  await rest.continue();
  await expect(ui.slider).toHaveAttribute('aria-valuetext', `Step ${STEPS} of ${STEPS}`);
  await expect(ui.tab('Outcome')).toBeVisible();
});

test('an export holds the whole run, however much of it has been read', async ({
  page,
  sandbox,
  rest,
  ui,
}) => {
  await ui.button('Export').click();
  const file = await ui.saveExport(sandbox.folder);
  await rest.abort();
  await page.goto(`file://${file}`);
  await expect(ui.slider).toHaveAttribute('aria-valuemax', String(STEPS));
});

test('a rest that could not be read can be asked for again', async ({ page, rest, ui }) => {
  await rest.abort();
  await expect(ui.alert).toBeVisible();
  await ui.button('Read the rest').click();
  await expect(ui.slider).toHaveAttribute('aria-valuetext', `Step 1 of ${STEPS}`);
  await expect(noteOn(page)).toHaveCount(0);
  await expect(ui.alert).toHaveCount(0);
});

test('a late rest does not replace what was opened meanwhile', async ({ page, rest, ui }) => {
  await ui.button('New comparison').click();
  await expect(page.getByText('Recorded example', { exact: true })).toBeVisible();
  await rest.continue();
  await (await rest.request().response())?.finished();
  await page.keyboard.press('Home');
  await expect(ui.current('Agent')).toContainText('You ask');
  await expect(noteOn(page)).toHaveCount(0);
});
