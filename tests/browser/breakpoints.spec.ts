import { newLane } from '../../ui/src/run/settings/lanes';
import { ADD_TIP, ANSWER, inTurn, SPLIT } from '../support/model-server';
import { expect, lastSent, test } from './fixtures';
import { byRole, forTool, plan, review } from './plans';

const lanes = (...bots: string[]) => ({ lanes: bots.map(newLane) });
const AGENT = lanes('plain', 'agent');

test('a run is stepped from its start, one effect at a time', async ({
  page,
  launch,
  model,
  ui,
}) => {
  await launch(AGENT);
  await ui.breakAt('At the start');
  await ui.start();
  await expect(ui.paused).toContainText('Agent is paused before the model is called');
  await expect(ui.lane('Plain call')).toContainText('Model is about to be called');
  expect(model.requests.filter(({ body }) => body?.messages)).toEqual([]);

  await ui.button('Step').click();
  await expect(ui.paused).toContainText('before calculate_total_with_tip runs');
  await page.keyboard.press('o');
  await expect(ui.paused).toContainText('after calculate_total_with_tip has run');
  await expect(ui.inspector).toContainText('2714');
  await page.keyboard.press('s');
  await expect(ui.paused).toContainText('Agent is paused before the model is called');
  expect(model.requests.filter(({ body }) => body?.messages)).toHaveLength(1);

  await ui.button('Continue all').click();
  await expect(ui.score('Agent')).toContainText('Correct');
  await expect(ui.score('Plain call')).toContainText('Wrong');
  await expect(ui.paused).toBeHidden();
});

test('arguments are edited before a tool, once they fit its schema', async ({
  launch,
  model,
  ui,
}) => {
  await launch(AGENT);
  await ui.breakAt('Before split_bill');
  await ui.start();
  await ui.button('Edit step').click();
  await ui.field('num people').fill('many');
  await ui.button('Go on').click();
  await expect(ui.alert).toContainText('not a whole number');
  await ui.button('Edit as JSON').click();
  await ui.field('Arguments as JSON').fill('{"total_amount": 2714}');
  await ui.button('Go on').click();
  await expect(ui.alert).toContainText('num_people');
  await expect(ui.lane('Agent')).toContainText('Tool is about to run');

  await ui.field('Arguments as JSON').fill('{"total_amount": 2714, "num_people": 2}');
  await ui.button('Go on').click();
  await expect(ui.score('Agent')).toContainText('1 step by you');
  await expect(ui.lane('Agent')).toContainText('Model answers');
  expect(lastSent(model)).toContain('1357');
  await ui.steps('Agent').filter({ hasText: 'Edited' }).click();
  await expect(ui.inspector).toContainText('You had edited the arguments');
  await expect(ui.inspector).toContainText('Before your edit');
});

test('an error pauses the run, and a result can take its place', async ({ launch, model, ui }) => {
  const tooMuch = { bill_amount: 2300, tip_rate: 18 };
  model.script.agent = inTurn({ call: ['calculate_total_with_tip', tooMuch] }, ANSWER);
  await launch(AGENT);
  await ui.breakAt('On an error');
  await ui.start();
  await expect(ui.paused).toContainText('after calculate_total_with_tip has failed');
  await ui.button('Edit step').click();
  await ui.dialog.getByRole('textbox', { name: 'Result' }).fill('2714.25');
  await ui.button('Go on').click();
  await expect(ui.lane('Agent')).toContainText('Model answers');
  await expect(ui.lane('Agent')).toContainText('You replace the result');
  expect(lastSent(model)).toContain('2714.25');
});

test('messages and a reply are edited at the model', async ({ launch, model, ui }) => {
  await launch(lanes('program', 'agent'));
  await ui.breakAt('Before every model call');
  await ui.start();
  await ui.button('Edit step').click();
  await ui.button('Remove message 2').click();
  await ui.button('Go on').click();
  await expect(ui.alert).toContainText('No message is from the user');
  await ui.button('Put back message 2').click();
  await ui.field('1. System prompt').fill('Speak like a pirate.');
  await ui.button('Go on').click();
  await expect(ui.lane('Agent')).toContainText('Pass 2');
  await expect(ui.paused).toContainText('before the model is called');

  await ui.button('Step to output').click();
  await expect(ui.paused).toContainText('after the model has replied');
  expect(model.requests.at(-1)?.body?.messages[0].content).toBe('Speak like a pirate.');
  await ui.button('Edit step').click();
  await ui.button('Remove this call').click();
  await ui.field('Text of the reply').fill('Each person pays $1.00.');
  await ui.button('Go on').click();
  await expect(ui.lane('Agent')).toContainText('You replace the reply');
  await expect(ui.score('Agent')).toContainText('Wrong');
});

test('code is edited before it runs', async ({ launch, model, ui }) => {
  await launch(lanes('program', 'code'));
  await ui.breakAt('Before every model call');
  await ui.start();
  await expect(ui.paused).toContainText('before the model is called');
  await ui.button('Step').click();
  await expect(ui.paused).toContainText('before the code runs');
  await ui.button('Edit step').click();
  await ui.field('Python').fill('print(6 * 7000)');
  await ui.button('Go on').click();
  await expect(ui.paused).toContainText('before the model is called');
  await ui.button('Continue').click();
  await expect(ui.lane('Code agent')).toContainText('Model answers');
  expect(lastSent(model)).toContain('42000');
});

test('a run in progress is paused, and gets a breakpoint', async ({ page, launch, model, ui }) => {
  let release = () => {};
  const holdUntil = new Promise<void>((resolve) => (release = resolve));
  model.script.agent = inTurn({ ...ADD_TIP, holdUntil }, SPLIT, ANSWER);
  await launch(lanes('program', 'agent'));
  await ui.start();
  await expect(ui.lane('Agent')).toContainText('Model is called');
  await ui.button('Pause the run').click();
  await expect(ui.paused).toContainText('pauses once this step has ended');
  release();
  await expect(ui.paused).toContainText('before calculate_total_with_tip runs');

  await ui.breakAt('Before split_bill');
  await ui.button('Continue').click();
  await expect(ui.paused).toContainText('before split_bill runs');
  await page.reload();
  await expect(ui.paused).toContainText('before split_bill runs');
  await expect(ui.button('Breakpoints: 1')).toBeVisible();

  await ui.button('Cancel').click();
  await expect(ui.score('Agent')).toContainText('Cancelled');
  await expect(ui.lane('Agent')).toContainText('Tool is not run');
  await expect(ui.paused).toBeHidden();
});

test('a planner’s tasks pause at once, and are stepped one by one', async ({
  launch,
  model,
  ui,
}) => {
  const tasks = [forTool('images', 'list_images'), forTool('sizes', 'list_sizes')];
  model.script.reply = byRole([plan(...tasks), review('Fine.'), { text: 'Nothing was launched.' }]);
  await launch(lanes('planner', 'planner'));
  await ui.choose('launch-server');
  await ui.breakAt('Before list_images', 'Before list_sizes');
  await ui.start();
  await ui.button('Planner A · sizes').click();
  await expect(ui.inspector).toContainText('list_sizes has not run yet');
  await ui.button('Step').click();
  await expect(ui.button('Planner A · sizes')).toBeHidden();
  await expect(ui.button(/^Planner . · /)).toHaveCount(3);
  await ui.button('Continue all').click();
  await expect(ui.button(/^Run/)).toBeVisible();
  await expect(ui.inspector).toContainText('Nothing was launched.');
});

test('an edit at a pause outlasts its tab and its dialog', async ({ page, launch, model, ui }) => {
  await launch(AGENT);
  await ui.breakAt('Before split_bill');
  await ui.start();
  await ui.button('Edit step').click();
  await ui.field('num people').fill('2');
  await page.keyboard.press('Escape');
  await ui.button('Edit step').click();
  await expect(ui.field('num people')).toHaveValue('2');
  await ui.change('Result');
  await ui.button('Go on').click();
  await expect(ui.lane('Agent')).toContainText('Model answers');
  expect(lastSent(model)).toContain('1357');
});
