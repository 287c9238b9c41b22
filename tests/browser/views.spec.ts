import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { ADD_TIP, ANSWER, FOREVER, inTurn } from '../support/model-server';
import { expect, test } from './fixtures';
import { byRole, forAgent, plan, review } from './plans';

const show = (page: Page, name: string) => page.getByRole('radio', { name }).click();
const rowsOf = (page: Page, name: 'Sequence' | 'Waterfall') =>
  page.getByRole('region', { name }).getByRole('option');
const litLine = (page: Page) => page.locator('li[aria-current=step]');

async function edgesOf(bar: Locator) {
  const { x = NaN, width = NaN } = (await bar.boundingBox()) ?? {};
  return { left: x, right: x + width };
}

test('the sequence diagram grows with the cursor, and follows the chosen lane', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  await ui.run();
  await show(page, 'Sequence');
  const bands = rowsOf(page, 'Sequence');
  await expect(bands).toHaveCount(7);
  await page.keyboard.press('Home');
  await expect(bands).toHaveCount(1);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(bands.nth(1)).toHaveAccessibleName(
    /^Pass 1; host to model: sends 2 messages and the tools; model to host: asks for calculate/,
  );
  await expect(bands.last()).toHaveAccessibleName(
    /host to tool: call .* tool to host: result 2714/,
  );

  await bands.nth(1).click();
  await expect(ui.inspector).toContainText('Model asks for a tool');
  await ui.folded.first().click();
  await expect(bands.last()).toHaveAccessibleName(/reply The tip brings/);
});

test('the diagram is saved as an SVG that stands alone, and keeps text as text', async ({
  page,
  launch,
  model,
  ui,
}, info) => {
  model.script.agent = inTurn(ADD_TIP, { text: '</text><b>&amp; \u0001 done' });
  await launch();
  await ui.run();
  await show(page, 'Sequence');
  const saving = page.waitForEvent('download');
  await ui.button('Save as SVG').click();
  const download = await saving;
  expect(download.suggestedFilename()).toBe('bill-agent-sequence.svg');
  const path = info.outputPath('saved.svg');
  await download.saveAs(path);
  expect(readFileSync(path, 'utf8')).not.toMatch(/var\(|url\(|href|class=/);

  await page.goto(pathToFileURL(path).href);
  await expect(page.locator('parsererror, b')).toHaveCount(0);
  await expect(page.locator('text', { hasText: 'reply </text><b>&amp; done' })).toBeVisible();
  await expect(page.locator('text', { hasText: /^Model$/ })).toHaveCSS('fill', 'rgb(102, 54, 208)');
});

test('the waterfall shows sub-agents at work together', async ({ page, launch, model, ui }) => {
  let release = () => {};
  const holdUntil = new Promise<void>((resolve) => (release = resolve));
  model.script.reply = byRole(
    [
      plan(forAgent('size', 'Sizer'), forAgent('key', 'Keeper')),
      review('Fine.'),
      { text: 'Done.' },
    ],
    { Sizer: [{ text: 'large', holdUntil }], Keeper: [{ text: 'mine', holdUntil }] },
  );
  await launch({ lanes: ['plain', 'planner'].map(newLane) });
  await ui.choose('launch-server', 'web-server');
  await show(page, 'Waterfall');
  await ui.start();
  const rows = rowsOf(page, 'Waterfall');
  await expect(rows.filter({ hasText: 'running' })).toHaveCount(2);
  await expect(rows.filter({ hasText: 'sub-agent:' })).toHaveText([/Sizer/, /Keeper/]);
  release();

  await expect(rows.last()).toContainText('Host ends the run');
  const reports = rows.filter({ hasText: 'Sub-agent reports' });
  const bars = await reports.locator('.work').all();
  const [one, other] = await Promise.all(bars.map(edgesOf));
  expect(Math.max(one.left, other.left)).toBeLessThan(Math.min(one.right, other.right));

  await reports.last().click();
  await expect(ui.inspector).toContainText('the result of “key”');
  await expect(rows.last()).toHaveClass(/greyed/);
  await show(page, 'Source');
  await expect(litLine(page)).toContainText('pass.model(stack, &tools)');
  await ui.button(/^bots\/planner\.rs/).click();
  await expect(litLine(page)).toContainText('planning::act(');
});

test('a wait for the user, and a scripted reply, are no work', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.reply = ({ tools }) =>
    tools && { text: '{"status": "question", "message": "Which ones?"}' };
  await launch({ lanes: ['plain', 'agent'].map(newLane) });
  await ui.choose('launch-server');
  await show(page, 'Waterfall');
  const rows = rowsOf(page, 'Waterfall');
  await expect(rows.filter({ hasText: 'Model asks' }).first()).toContainText('scripted');
  await expect(rows.filter({ hasText: 'scripted' }).locator('.work')).toHaveCount(0);

  await ui.choose('tidy-files');
  await ui.start();
  await expect(rows.last()).toContainText('waits for you');
  await expect(rows.last().locator('.work')).toHaveCount(0);
});

test('the source is the bot’s own, and is lit where the step came from', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  await ui.run();
  await show(page, 'Source');
  const file = readFileSync('src-tauri/crates/engine/src/bots/agent.rs', 'utf8');
  await expect(page.getByRole('list', { name: 'Lines' }).locator('code')).toHaveText(
    file.trimEnd().split('\n'),
  );
  await expect(litLine(page)).toContainText('return Ok(Ending::new(reply.text');
  await ui.steps('Agent').nth(1).click();
  await expect(litLine(page)).toContainText('pass.model(');
  await page.keyboard.press('ArrowRight');
  await expect(litLine(page)).toContainText('pass.tool_for_model(');

  await page.keyboard.press('2');
  await expect(litLine(page)).toContainText('cx.tool(&call, Author::Host)');
  await page.keyboard.press('ArrowLeft');
  await expect(litLine(page)).toContainText('form.fill(cx');
  await expect(litLine(page)).toBeInViewport();
});

test('V goes through the views, which fit a small window and draw only part of a long run', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.agent = (pass) => (pass < 70 ? ADD_TIP : { ...ANSWER, holdUntil: FOREVER });
  await page.setViewportSize({ width: 1024, height: 700 });
  await launch({ max_passes: 70 });
  await ui.start();
  await expect(ui.current('Agent')).toContainText('Pass 70');
  for (const name of ['Sequence', 'Waterfall'] as const) {
    await page.keyboard.press('v');
    await expect(rowsOf(page, name).last()).toBeInViewport();
    await expect(rowsOf(page, name).last()).toHaveAttribute('aria-selected', 'true');
    expect(await rowsOf(page, name).count()).toBeLessThanOrEqual(60);
  }
  await page.keyboard.press('v');
  await expect(litLine(page)).toBeInViewport();
  await page.setViewportSize({ width: 900, height: 560 });
  await expect(litLine(page)).toBeInViewport();

  await page.setViewportSize({ width: 512, height: 350 });
  for (const name of ['Sequence', 'Waterfall', 'Source', 'Cards']) {
    await show(page, name);
    expect(await page.locator('html').evaluate((html) => html.scrollWidth)).toBe(512);
  }
});

test('no view passes a replayed or edited step off as live', async ({ page, launch, ui }) => {
  await launch();
  await ui.run();
  await ui.steps('Agent').nth(2).click();
  await ui.button('Fork here').click();
  await ui.change('Result');
  await ui.dialog.getByRole('textbox', { name: 'Result' }).fill('2714.001');
  await ui.untilSaved(() => ui.button('Fork').click());
  await page.keyboard.press('End');
  await ui.button('$2,714.00').click();
  await expect(ui.inspector).toContainText(/Your result of calculate.*before rounding/s);

  await show(page, 'Sequence');
  const bands = rowsOf(page, 'Sequence');
  await expect(bands.nth(1)).toHaveAccessibleName(/sends \(replayed\).*asks for \(replayed\)/);
  await expect(bands.nth(2)).toHaveAccessibleName(/you to host: result, as the tool \(edited\)/);

  await show(page, 'Waterfall');
  const calls = rowsOf(page, 'Waterfall').filter({ hasText: 'Model asks' });
  await expect(calls).toHaveText([/replayed/, /\d m?s/]);
  await expect(calls.locator('.work')).toHaveCount(1);
  await calls.first().click();
  await expect(ui.inspector).toContainText(/Time and cost\s*none in this run/);
  await ui.tab('Wire').click();
  await expect(ui.inspector).toContainText(/Replayed: nothing was sent in this run.*POST/s);
});
