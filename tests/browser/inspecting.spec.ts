import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { ADD_TIP, ANSWER, inTurn, SPLIT } from '../support/model-server';
import { tinyModel } from '../support/sandbox';
import { expect, test } from './fixtures';

const KEY = 'sk-made-up-for-a-test';

const context = (page: Page) => page.getByRole('figure', { name: 'Context' });
const bars = (page: Page) =>
  page.getByRole('figure', { name: 'Tokens per call' }).getByRole('button');
const tokens = (page: Page, of: 'prompt' | 'reply') =>
  page.getByRole('listbox', { name: `Tokens of the ${of}` });
const alternatives = (page: Page) =>
  page.getByRole('table', { name: 'Alternatives' }).getByRole('row');

test('the inspector opens on a sentence and a value, and keeps its figures folded', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  await ui.run();
  await ui.steps('Agent').nth(1).getByText('Model asks').click();
  const tokensIn = ui.inspector.getByText('Tokens in');
  await expect(ui.inspector.locator('.authored')).toContainText('calculate_total_with_tip');
  await expect(tokensIn).toBeHidden();

  await ui.inspector.getByText('Tokens, time and cost').click();
  await expect(tokensIn).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(ui.inspector.getByText('Adds a tip to a bill')).toBeVisible();
});

test('the context shows who wrote the stack, and what each pass sent again', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.agent = inTurn(
    { ...ADD_TIP, inputTokens: 200 },
    { ...SPLIT, inputTokens: 240 },
    { ...ANSWER, withoutUsage: true },
  );
  await launch();
  await ui.run();
  await ui.steps('Agent').nth(3).click();
  await ui.tab('What the model saw').click();

  await expect(context(page)).toContainText(/240\s+tokens\s+context size unknown/);
  await expect(context(page)).toContainText(/host.*you.*model.*tool.*estimated shares/s);
  const stack = ui.inspector.locator('.authored, details[data-author]');
  await expect(stack).toHaveText([
    /system prompt/,
    /2 tools offered/,
    /You.*2,?300/s,
    /Model\s*New/,
    /Tool result\s*New\s*2714/,
  ]);
  await ui.button('Show the new').click();
  await expect(stack.last()).toBeInViewport({ ratio: 0.9 });
  await expect(bars(page).nth(1)).toHaveAccessibleName(
    'Pass 2: 240 tokens in, 200 of them sent again, 20 out',
  );

  await bars(page).nth(1).press('ArrowRight');
  await expect(ui.current('Agent')).toContainText('Model answers');
  await expect(bars(page).nth(2)).toBeFocused();
  await expect(context(page)).toContainText(/about [\d,]+\s+tokens, estimated/);
});

test('the wire is exact and has no key, and its curl sends the same request', async ({
  page,
  launch,
  model,
  sandbox,
  ui,
}) => {
  model.script.key = sandbox.env.OPENAI_API_KEY = KEY;
  sandbox.env.OPENAI_BASE_URL = model.baseUrl;
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await launch();
  await ui.prompt.fill(`What's 18% of "$2300"?`);
  await ui.run();
  await ui.steps('Plain call').nth(1).click();
  await ui.tab('Wire').click();
  await expect(ui.inspector).toContainText(`POST ${model.baseUrl}/chat/completions`);
  await expect(ui.inspector).toContainText('Bearer $OPENAI_API_KEY');
  await expect(ui.inspector).not.toContainText(KEY);
  await ui.field('Exact').check();
  const shown: unknown = JSON.parse(await ui.inspector.locator('pre').last().innerText());
  expect(model.requests.map(({ body }) => body)).toContainEqual(shown);

  await ui.button('Copy as curl').click();
  await expect(ui.inspector.getByRole('status')).toContainText('Set OPENAI_API_KEY');
  const curl = await page.evaluate(() => navigator.clipboard.readText());
  expect(curl).not.toContain(KEY);
  const { stdout } = await promisify(execFile)('sh', ['-c', curl], { env: sandbox.env });
  expect(model.requests.at(-1)?.body).toEqual(shown);

  await ui.field('Response').check();
  await expect(ui.inspector.locator('pre')).toHaveText(stdout);
  await ui.field('Exact').uncheck();
  await expect(ui.inspector.getByRole('list', { name: 'Events' })).toContainText('"$129.00."');
});

test('a refusal is on the wire, and a blocked clipboard leaves the command to copy', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.plain = { refuse: 400, text: '<b>Not today</b>' };
  await page.addInitScript(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error('refused'));
    document.execCommand = () => false;
  });
  await launch();
  await ui.run();
  await ui.steps('Plain call').nth(1).click();
  await ui.tab('Wire').click();
  await ui.button('Copy as curl').click();
  await expect(ui.alert).toContainText('copy it yourself');
  await expect(ui.inspector).toContainText('--data-binary');
  await ui.field('Response').check();
  await expect(ui.inspector).toContainText(/400 application\/json.*<b>Not today<\/b>/s);

  await ui.tab('Tokens').click();
  await expect(ui.inspector).toContainText('Turn on token probabilities in Setup');
});

test('a paused call has not been sent, and its wire fills in once it is', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  await ui.breakAt('At the start');
  await ui.start();
  await expect(ui.inspector).toContainText('Model is about to be called');
  await ui.tab('What the model saw').click();
  await expect(ui.inspector).toContainText('The host will send 2 messages');
  await ui.tab('Wire').click();
  await expect(ui.inspector).toContainText(/Not sent yet.*"messages"/s);
  await ui.field('Response').check();
  await expect(ui.inspector).toContainText('The response is logged when the step ends');

  await page.keyboard.press('o');
  await expect(ui.inspector).toContainText('Model has replied');
  await page.keyboard.press('s');
  await expect(ui.inspector).toContainText('Tool is about to run');
  await page.keyboard.press('ArrowLeft');
  await ui.field('Response').check();
  await expect(ui.inspector.getByRole('list', { name: 'Events' })).toContainText('tool_calls');
});

test('a server’s probabilities shade the reply, by pointer and by key', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.plain = {
    odds: [
      [['Each', 0.98]],
      [
        [' $129', 0.3],
        [' $135', 0.6],
      ],
      [['.', 0.9]],
    ],
  };
  await launch({ probabilities: true });
  await ui.run();
  expect(model.requests.at(-1)?.body?.logprobs).toBe(true);
  await ui.steps('Plain call').nth(1).click();
  await ui.tab('Tokens').click();

  const each = tokens(page, 'reply').getByRole('option');
  await expect(each).toHaveText(['Each', '$129', '.']);
  const shades = await each.evaluateAll((all) =>
    all.map((one) => getComputedStyle(one).background),
  );
  expect(new Set(shades).size).toBe(3);
  await expect(alternatives(page)).toHaveText([/\$135.*60%/, /\$129.*30%\s*written/]);
  await each.first().hover();
  await expect(alternatives(page)).toHaveText([/Each.*98%/]);
  await tokens(page, 'reply').press('End');
  await expect(alternatives(page)).toHaveText([/90%/]);

  await ui.steps('Agent').nth(1).click();
  await expect(ui.inspector).toContainText('The server gave none for this reply');
});

test('a local model shows its flat text, its tokens, and those that the schema forced', async ({
  page,
  launch,
  ui,
}) => {
  const lanes = ['program', 'structured'].map(newLane);
  await launch({ model: `local:${tinyModel()}`, base_url: null, lanes });
  await ui.start();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible({ timeout: 150_000 });
  await ui
    .steps('Structured call')
    .nth(1)
    .click({ position: { x: 20, y: 10 } });
  await ui.tab('What the model saw').click();
  await expect(context(page)).toContainText(/of [\d,]+ tokens\s+[\d.]+% full/);
  const counted = await context(page).locator('b').innerText();

  await ui.tab('Wire').click();
  await expect(ui.inspector.locator('pre')).toHaveText(/^<\|im_start\|>system.*assistant\s*$/s);
  await expect(ui.button('Copy as curl')).toHaveCount(0);
  const flat = await ui.inspector.locator('pre').textContent();
  await ui.field('As tokens').check();
  const pieces = tokens(page, 'prompt').getByRole('option');
  await expect(pieces.first()).toHaveAccessibleName('“<|im_start|>”, control token 1');
  await expect(ui.inspector).toContainText(`The model reads ${counted} tokens`);
  expect((await pieces.allTextContents()).join('').replaceAll('↵', '')).toBe(flat);

  await ui.tab('Tokens').click();
  await tokens(page, 'reply')
    .getByRole('option', { name: /forced$/ })
    .first()
    .hover();
  await expect(ui.inspector).toContainText('Forced: the schema allowed nothing else.');
  await tokens(page, 'reply').getByRole('option', { name: /%$/ }).first().hover();
  await expect(alternatives(page).nth(1)).toContainText('%');
});
