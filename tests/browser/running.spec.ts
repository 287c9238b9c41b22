import { spawn } from 'node:child_process';
import { newLane } from '../../ui/src/run/settings/lanes';
import { stopProcess } from '../support/loopback';
import { ADD_TIP, ANSWER, FOREVER, inTurn, python, SPLIT } from '../support/model-server';
import { binary } from '../support/sandbox';
import { expect, test } from './fixtures';

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

test('lanes fill in live, and end with a verdict and totals', async ({ launch, model, ui }) => {
  const { open, opened } = gate();
  model.script.agent = inTurn(ADD_TIP, SPLIT, {
    text: `Nearly. ${ANSWER.text}`,
    holdUntil: opened,
  });
  await launch();
  await ui.start();

  await expect(ui.current('Agent')).toContainText('Nearly.');
  await expect(ui.current('Agent')).toContainText('Model is called');
  await expect(ui.score('Agent')).toContainText('Running');
  await expect(ui.score('Plain call')).toContainText(/\$129\.00\s*Wrong.*Expected \$135\.70/s);
  await expect(ui.score('Workflow')).toContainText(/\$135\.70\s*Correct/);

  open();
  await expect(ui.current('Agent')).toContainText('Host ends the loop');
  await expect(ui.score('Agent').getByRole('listitem')).toContainText([
    '3 model calls',
    '2 tool calls',
    '360 tokens',
  ]);
});

test('the cursor stops following a live run once it is moved', async ({
  page,
  launch,
  model,
  ui,
}) => {
  const { open, opened } = gate();
  model.script.agent = inTurn(ADD_TIP, { ...SPLIT, text: 'Next', holdUntil: opened }, ANSWER);
  await launch();
  await ui.start();
  await expect(ui.current('Agent')).toContainText('Next');
  await page.keyboard.press('Home');
  open();
  await expect(ui.score('Agent')).toContainText('Correct');
  await expect(ui.current('Agent')).toContainText('You ask');
});

test('cancelling keeps the steps so far', async ({ launch, model, ui }) => {
  model.script.agent = inTurn(ADD_TIP, { text: 'Hmm', holdUntil: FOREVER });
  await launch();
  await ui.start();
  await expect(ui.current('Agent')).toContainText('Hmm');
  await ui.button('Cancel').click();
  await expect(ui.score('Agent')).toContainText('Cancelled');
  await expect(ui.steps('Agent').nth(2)).toContainText('2714');
  await expect(ui.button('Run')).toBeVisible();
});

test('an edited prompt is a free one, and gets no verdict', async ({ page, launch, ui }) => {
  await launch();
  await ui.prompt.fill('What is a fair tip?');
  await expect(page.getByRole('combobox', { name: 'Case' })).toHaveValue('');
  await ui.prompt.press('Enter');
  await expect(ui.score('Agent')).toContainText('A free prompt has no facts to check against.');
  await expect(ui.steps('Workflow').first()).toContainText('What is a fair tip?');
});

test('a trip is labelled as sample data, with tables for results and an ungrounded guess', async ({
  page,
  launch,
  model,
  ui,
}) => {
  const route = { origin: 'San Francisco', destination: 'Tokyo', sort_by: 'duration' };
  model.script.plain = { text: 'It takes about 11 hours.' };
  model.script.agent = inTurn({ call: ['search_flights', route] }, { text: 'It is long.' });
  await launch();
  await page.getByRole('combobox', { name: 'Scenario' }).selectOption('trip');
  await ui.run();
  await expect(page.getByText('Made-up sample data', { exact: true })).toBeVisible();
  await expect(ui.score('Plain call')).toContainText('Ungrounded');
  // The script still fills in a bill's form, which this workflow refuses.
  await expect(ui.steps('Workflow').nth(1)).toContainText('Model’s form is refused');

  await ui.steps('Agent').nth(2).click();
  await expect(ui.inspector.getByRole('cell', { name: 'price' })).toBeInViewport({ ratio: 1 });
});

test('tokens that the server did not count are unknown', async ({ launch, model, ui }) => {
  model.script.plain.withoutUsage = true;
  await launch();
  await ui.run();
  await expect(ui.score('Plain call')).toContainText('unknown tokens');
});

test('a run of the command line can be watched but not cancelled', async ({
  page,
  sandbox,
  launch,
  model,
  ui,
}) => {
  const { open, opened } = gate();
  const asked = gate();
  model.script.agent = () => (asked.open(), { ...ANSWER, holdUntil: opened });
  const flags = ['--model', 'openai:scripted', '--base-url', model.baseUrl];
  const cli = spawn(binary('passlight'), ['run', 'bill', ...flags], {
    env: sandbox.env,
    stdio: 'ignore',
  });
  try {
    await asked.opened;
    await launch();
    await expect(page.getByText('in another process')).toBeVisible();
    await expect(ui.button('Cancel')).toHaveCount(0);
    open();
    await expect(ui.score('Agent')).toContainText('Correct');
  } finally {
    await stopProcess(cli);
  }
});

test('cancelling stops code that is running', async ({ launch, model, ui }) => {
  model.script.code = inTurn(python('split_bill(100, 4)\nwhile True:\n    pass'));
  await launch({ lanes: ['plain', 'code'].map(newLane), max_passes: 1000 });
  await ui.start();
  await expect(ui.lane('Code agent')).toContainText('Tool returns');
  await ui.button('Cancel').click();
  await expect(ui.score('Code agent')).toContainText('Cancelled');

  model.script.code = inTurn(ANSWER);
  await ui.run();
  await expect(ui.score('Code agent')).toContainText('Correct');
});
