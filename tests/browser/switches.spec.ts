import type { Switches } from '../../ui/src/api/types';
import { newLane } from '../../ui/src/run/settings/lanes';
import type { Turn } from '../support/dialects';
import { ADD_TIP, ANSWER, inTurn } from '../support/model-server';
import { expect, test } from './fixtures';

function agentWith(switches: Partial<Switches>) {
  const lane = newLane('agent');
  return { ...lane, switches: { ...lane.switches, ...switches } };
}

const flag = (status: string, message = '') => ({ text: JSON.stringify({ status, message }) });

test('a lane’s tools and system prompt are its own', async ({ page, launch, model, ui }) => {
  await launch({ lanes: ['agent', 'agent'].map(newLane) });
  await ui.button('Settings of Agent B').click();
  const original = await ui.field('System prompt').inputValue();
  await ui.field('System prompt').fill('Be wrong.');
  await ui.button('Reset').click();
  await expect(ui.field('System prompt')).toHaveValue(original);
  await ui.field('System prompt').fill('Be brief.');
  await ui.dialog.getByLabel('split_bill').uncheck();
  await ui.button('Save').click();
  await ui.run();

  await expect(page.getByText('These lanes differ in system prompt and tools')).toBeVisible();
  await expect(ui.lane('Agent B').getByRole('list', { name: 'own setup' })).toHaveText(
    /no split_bill\s*own system prompt/,
  );
  const own = model.requests.find(({ body }) => body?.messages?.[0].content === 'Be brief.');
  expect(own?.body?.tools).toHaveLength(1);
});

test('under finish-tool, the host reminds a model that only talks', async ({
  launch,
  model,
  ui,
}) => {
  model.script.agent = inTurn(ANSWER, { call: ['agent_finish', { message: ANSWER.text }] });
  await launch();
  await ui.button('Settings of Agent').click();
  await ui.dialog.getByLabel('finish-tool').check();
  await ui.button('Save').click();
  await ui.run();
  await expect(ui.steps('Agent')).toContainText([
    /Model replies/,
    /Host reminds the model/,
    /agent_finish/,
    /finish tool/,
  ]);
  await expect(ui.score('Agent')).toContainText('Correct');
});

test('a folded lane’s question is seen, and can be answered', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.agent = inTurn(
    flag('question', 'Is <b>tax</b> included?'),
    flag('done', ANSWER.text),
  );
  const plain = ['plain', 'plain', 'plain', 'plain'].map(newLane);
  await launch({ lanes: [agentWith({ stop_rule: 'done-flag' }), ...plain] });
  await ui.start();
  await expect(ui.folded).toContainText('Waits for you');
  await expect(page.getByRole('form', { name: 'Agent asks you' })).toContainText('<b>tax</b>');
  await ui.field('Your answer').fill('Yes, it is.');
  await ui.button('Send').click();
  await expect(ui.folded).toContainText('Correct');
  await ui.folded.click();
  await expect(ui.steps('Agent')).toContainText([
    /Model has a question/,
    /You answer.*Yes, it is/s,
    /Model says it is done/,
  ]);
  expect(model.requests.at(-1)?.body?.messages.at(-1)?.content).toBe('Yes, it is.');
});

test('a question can be left unanswered', async ({ launch, model, ui }) => {
  model.script.agent = inTurn(flag('question', 'Which currency?'));
  await launch({ lanes: [newLane('plain'), agentWith({ stop_rule: 'done-flag' })] });
  await ui.start();
  await ui.button('End this run').click();
  await expect(ui.score('Agent')).toContainText('Unanswered');
  await expect(ui.field('Your answer')).toHaveCount(0);
});

test('a reference is drawn, and leads back to its result', async ({ launch, model, ui }) => {
  model.script.agent = (pass) => {
    const reference = /#[0-9a-f]{6}/.exec(
      JSON.stringify(model.requests.at(-1)?.body?.messages.at(-1)),
    )?.[0];
    return inTurn(
      ADD_TIP,
      { call: ['split_bill', { total_amount: reference, num_people: 20 }] },
      ANSWER,
    )(pass);
  };
  await launch({ lanes: [newLane('plain'), agentWith({ references: true })] });
  await ui.run();
  await expect(ui.slider.locator('.arc')).toHaveCount(1);
  await ui.lane('Agent').getByText('from step 3').click();
  await expect(ui.current('Agent')).toContainText(/2714.*Kept as #/s);
});

test('a reference from an earlier turn names that turn', async ({ launch, model, ui }) => {
  model.script.agent = inTurn(ADD_TIP, ANSWER);
  await launch({ lanes: [newLane('plain'), agentWith({ references: true })] });
  await ui.run();
  const reference = /#[0-9a-f]{6}/.exec(JSON.stringify(model.requests))?.[0];
  const turns: Turn[] = [{ call: ['split_bill', { total_amount: reference, num_people: 21 }] }];
  model.script.agent = () => turns.pop() ?? ANSWER;
  await ui.followUp('Make it 21 people.');
  await expect(ui.lane('Agent')).toContainText(/129\.24.*from turn 1/s);
  await expect(ui.slider.locator('.arc')).toHaveCount(0);
});

test('each model stage of a workflow has its own system prompt', async ({ launch, model, ui }) => {
  await launch({ lanes: ['program', 'workflow'].map(newLane) });
  await ui.button('Settings of Workflow').click();
  await ui.field('System prompt of the extract stage').fill('Copy the numbers.');
  await ui.field('System prompt of the reply stage').fill('Be curt.');
  await ui.button('Save').click();
  await ui.run();
  expect(model.requests.flatMap(({ body }) => body?.messages?.[0].content ?? [])).toEqual([
    expect.stringMatching(/^Copy the numbers\./),
    'Be curt.',
  ]);
});

test('a tool that is off is no function in the code lane', async ({ launch, model, ui }) => {
  await launch({ lanes: ['program', 'code'].map(newLane) });
  await ui.button('Settings of Code agent').click();
  await ui.dialog.getByLabel('split_bill').uncheck();
  await ui.button('Save').click();
  await ui.run();
  const system = model.requests.find(({ body }) => body?.messages)?.body?.messages[0].content;
  expect(system).toContain('calculate_total_with_tip');
  expect(system).not.toContain('split_bill');
  await expect(ui.steps('Code agent').filter({ hasText: 'NameError' })).toContainText('split_bill');
});
