import type { Locator } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { FOREVER } from '../support/model-server';
import { expect, test } from './fixtures';
import { byRole, forAgent, forTool, plan, review } from './plans';

const LANES = { lanes: ['plain', 'planner'].map(newLane), max_passes: 30 };
const DONE = [review('All is well.'), { text: 'Server 1 is running.' }];
const PARTS = { image: 'img-23', size: 'a-large', key_pair: 'key-3', security_group: 'sg-12' };

const launchIn = (subnet: string, needs: string[]) =>
  forTool('launch', 'launch_server', { needs, inputs: { ...PARTS, subnet } });
const task = (lane: Locator, summary: string) => lane.getByRole('button', { name: summary });
const subAgents = (lane: Locator) =>
  lane.getByRole('list', { name: 'Sub-agents' }).getByRole('listitem');

test('the graph follows the cursor through a revision', async ({ page, launch, model, ui }) => {
  model.script.reply = byRole(
    [
      plan(
        forTool('images', 'list_images', { priority: 3 }),
        forAgent('subnet', 'Network scout', { tools: ['list_subnets'] }),
        launchIn('sub-3', ['images', 'subnet']),
      ),
      review(
        'Wrong network.',
        ['subnet'],
        forAgent('other', 'Network scout'),
        launchIn('sub-1', ['other']),
      ),
      ...DONE,
    ],
    { 'Network scout': [{ call: ['list_subnets', {}] }, { text: 'sub-3' }, { text: 'sub-1' }] },
  );
  await launch(LANES);
  await ui.choose('launch-server', 'web-server');
  await ui.run();
  const lane = ui.lane('Planner');
  const goTo = (text: string) => ui.steps('Planner').filter({ hasText: text }).first().click();
  await expect(ui.score('Planner')).toContainText('Correct');
  await expect(ui.current('Planner')).toContainText('plan done');
  await expect(subAgents(lane)).toHaveText([/Network scout\s*terminated/]);

  await page.keyboard.press('Home');
  await expect(lane).toContainText('No plan yet');
  await goTo('Host accepts the plan');
  await expect(task(lane, 'images: waiting; list_images; priority 3')).toBeVisible();
  await expect(task(lane, 'launch: waiting')).toHaveAccessibleName(/needs images, subnet/);

  await task(lane, 'subnet: waiting').click();
  await expect(ui.current('Planner')).toContainText('Host starts a sub-agent');
  await expect(task(lane, 'subnet: running')).toHaveAttribute('aria-current', 'step');
  await expect(subAgents(lane)).toHaveText([/running/]);
  await expect(lane.getByRole('img', { name: 'now at act' })).toBeVisible();

  await goTo('Model reviews the results');
  await expect(task(lane, 'launch: failed')).toBeVisible();
  await expect(subAgents(lane)).toHaveText([/idle/]);
  await page.keyboard.press('ArrowRight');
  await expect(ui.current('Planner')).toContainText(/Rejects subnet.*Redoes launch.*Adds other/s);
  await expect(lane).toContainText('revision 1');
  await expect(task(lane, 'subnet: rejected')).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(ui.current('Planner')).toContainText('Host reuses a sub-agent');
});

test('sub-agents write at once, and Cancel ends them all', async ({ launch, model, ui }) => {
  model.script.reply = byRole([plan(forAgent('left', 'One'), forAgent('right', 'Two'))], {
    One: [{ text: 'First draft', holdUntil: FOREVER }],
    Two: [{ text: 'Second draft', holdUntil: FOREVER }],
  });
  await launch(LANES);
  await ui.choose('launch-server', 'web-server');
  await ui.start();
  const lane = ui.lane('Planner');
  await expect(ui.steps('Planner').filter({ hasText: 'First draft' })).toContainText('left');
  await expect(ui.steps('Planner').filter({ hasText: 'Second draft' })).toContainText('right');
  await expect(subAgents(lane)).toHaveText([/running/, /running/]);
  await ui.button('Cancel').click();
  await expect(subAgents(lane)).toHaveText([/terminated/, /terminated/]);
  await expect(task(lane, 'left: stopped')).toBeVisible();
});

test('a plan with a cycle goes back for repair', async ({ launch, model, ui }) => {
  const images = (needs: string[]) => forTool('images', 'list_images', { needs });
  model.script.reply = byRole([plan(images(['images'])), plan(images([])), ...DONE]);
  await launch(LANES);
  await ui.choose('launch-server', 'web-server');
  await ui.run();
  await expect(ui.steps('Planner')).toContainText([
    /plan is refused/,
    /writes a plan/,
    /accepts the plan\s*1 task/,
  ]);
});

test('a nested planner has its own graph, and the large view shows both', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.reply = byRole(
    [plan(forAgent('parts', 'Buyer', { plans: true, tools: ['list_sizes'] })), ...DONE],
    { Buyer: [plan(forTool('sizes', 'list_sizes')), review('Fine.'), { text: 'a-large' }] },
  );
  await launch(LANES);
  await ui.choose('launch-server', 'web-server');
  await ui.run();
  const lane = ui.lane('Planner');
  await ui.steps('Planner').filter({ hasText: 'Tool returns' }).click();
  await expect(lane).toContainText('Plan of parts');
  await expect(ui.inspector).toContainText('Act › parts › Act › sizes');
  await expect(task(lane, 'parts: running')).toBeHidden();

  await ui.button('Enlarge').click();
  await expect(ui.lane('Plain call')).toBeHidden();
  await expect(task(lane, 'parts: running')).toContainText('Planner: Buyer');
  await expect(task(lane, 'sizes: done')).toBeVisible();
  await page.keyboard.press('1');
  await expect(ui.lane('Plain call')).toBeVisible();
});
