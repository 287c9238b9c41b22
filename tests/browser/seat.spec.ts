import { newLane } from '../../ui/src/run/settings/lanes';
import { expect, test, type Parts } from './fixtures';

async function sitDownIn(ui: Parts, design: string) {
  await ui.button('Be the model').click();
  await ui.button(`Be the model of ${design}`).click();
}

async function askForTheTip(ui: Parts) {
  await ui.button('Call calculate_total_with_tip').click();
  await ui.field('bill amount').fill('2300');
  await ui.field('tip rate').fill('0.18');
  await ui.button('Send reply').click();
  await expect(ui.seat).toContainText('2714');
}

test('the user calls a tool and answers, with no model at all', async ({ launch, sandbox, ui }) => {
  await launch({ model: 'local:tiny', base_url: null });
  await sitDownIn(ui, 'Agent');
  await expect(ui.seat).toContainText('System prompt');
  await expect(ui.seat).toContainText('2 tools that you can ask for');
  await ui.button('Send reply').click();
  await expect(ui.alert).toContainText('The reply is empty');

  await askForTheTip(ui);
  await ui.field('Text of the reply').fill('The total is $2,714.00, so each person pays $135.70.');
  await ui.field('Text of the reply').press('Control+Enter');
  await expect(ui.score('Agent')).toContainText('Correct');
  await expect(ui.score('Agent')).toContainText('2 steps by you');
  await expect(ui.lane('Agent')).toContainText('You ask for a tool, as the model');
  await expect(ui.lane('Agent')).not.toContainText('Model answers');
  expect(sandbox.strays).toEqual([]);
});

test('the seat gives away no other lane’s answer', async ({ page, launch, ui }) => {
  const you = { ...newLane('plain'), model: { spec: 'you', base_url: null } };
  await launch({ lanes: [newLane('program'), you, newLane('agent')] });
  await ui.start();
  await ui.button('Look at the lanes').click();
  await expect(ui.score('Agent')).toContainText('135.70');
  await ui.button('Take the seat').click();
  await expect(ui.seat).toContainText('20 people');
  await expect(page.locator('body')).not.toContainText(/135\.7|2,?714/);

  await ui.field('Text of the reply').fill('Each person pays $100.00.');
  await ui.button('Send reply').click();
  await expect(ui.score('Plain call')).toContainText('Wrong');
});

test('a schema is answered by its form, and a reply that breaks it is explained', async ({
  launch,
  ui,
}) => {
  await launch();
  await ui.choose('mood');
  await sitDownIn(ui, 'Structured call');
  await ui.button('Send reply').click();
  await expect(ui.alert).toContainText('is empty');
  await ui.button('Edit as JSON').click();
  await ui.field('Form as JSON').fill('{"mood": "peckish"}');
  await ui.button('Send reply').click();
  await expect(ui.alert).toContainText('peckish');
  await ui.field('Form as JSON').fill('{"mood": "happy"}');
  await ui.button('Send reply').click();
  await expect(ui.score('Structured call')).toContainText('1 step by you');
});

test('a real model takes over, and hands back', async ({ launch, model, ui }) => {
  await launch();
  await sitDownIn(ui, 'Agent');
  await askForTheTip(ui);
  await ui.button('Let a model take over').click();
  await ui.button('Hand over').click();
  await expect(ui.score('Agent')).toContainText('Correct');
  await expect(ui.score('Agent')).toContainText('1 step by you');
  const chats = model.requests.filter(({ body }) => body?.messages);
  expect(chats.map(({ body }) => body?.messages.length)).toEqual([4, 6]);

  await ui.steps('Agent').filter({ hasText: 'Model answers' }).click();
  await ui.button('Take its seat').click();
  await ui.button('Fork').click();
  await expect(ui.seat).toContainText('135.7');
  await ui.button('Cancel').click();
  await expect(ui.family).toContainText('with you as the model');
});

test('breakpoints and approvals are answered without leaving the seat', async ({ launch, ui }) => {
  await launch();
  await ui.choose('tidy-files', 'junk');
  await ui.breakAt('Before list_files');
  await sitDownIn(ui, 'Agent');
  await ui.button('Call list_files').click();
  await ui.button('Call delete_file').click();
  await ui.seat.getByRole('group', { name: 'Call 2' }).getByLabel('path').fill('build.log');
  await ui.button('Send reply').click();
  await ui.seat.getByRole('button', { name: 'Continue' }).click();
  await ui.seat.getByRole('button', { name: 'Allow' }).click();
  await expect(ui.seat).toContainText('Deleted build.log');

  await ui.field('status').selectOption('done');
  await ui.field('message').fill('One file is gone.');
  await ui.button('Send reply').click();
  await expect(ui.lane('Agent')).toContainText('done flag');
});
