import { expect, test } from './fixtures';

test.beforeEach(async ({ launch, ui }) => {
  await launch();
  await ui.run();
});

test('the keys step every lane together, and light the diagrams', async ({ page, ui }) => {
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(ui.slider).toHaveAttribute('aria-valuetext', 'Step 3 of 7');
  await expect(ui.current('Plain call')).toContainText('Host ends the run');
  await expect(ui.current('Workflow')).toContainText('Stage 2');
  await expect(ui.lane('Agent').getByRole('img', { name: 'now at tools' })).toBeVisible();
  await expect(ui.steps('Agent').nth(2)).not.toHaveClass(/greyed/);
  await expect(ui.steps('Agent').nth(3)).toHaveClass(/greyed/);

  await expect(ui.inspector).toContainText('because the model asked for it');
  await page.keyboard.press('2');
  await expect(ui.inspector).toContainText('because the workflow’s code says so');
  await expect(ui.inspector).toContainText('The host decided');
});

test('a lane can be stepped alone', async ({ page, ui }) => {
  await page.getByRole('switch', { name: 'Lanes together' }).click();
  await ui.button('First step').click();
  await expect(ui.current('Agent')).toContainText('You ask');
  await expect(ui.current('Workflow')).toContainText('Host ends the run');
});

test('the scrubber chooses a lane and a step, and can be dragged', async ({ page, ui }) => {
  const { x = 0, y = 0, width = 0, height = 0 } = (await ui.slider.boundingBox()) ?? {};
  await page.mouse.move(x + 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + (1.5 * width) / 7, y - 50);
  await page.mouse.up();
  await expect(ui.inspector.getByRole('heading', { level: 2 })).toHaveText('Model fills in a form');
});

test('Space plays and pauses, even after a click on a button', async ({ page, ui }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await ui.button('First step').click();
  await page.keyboard.press('Space');
  await page.clock.runFor(1500);
  await expect(ui.slider).toHaveAttribute('aria-valuenow', '2');
  await page.keyboard.press('Space');
  await page.clock.runFor(5000);
  await expect(ui.slider).toHaveAttribute('aria-valuenow', '2');
});

test('keys typed into the prompt do not move the cursor', async ({ page, ui }) => {
  await ui.prompt.press('Home');
  await page.keyboard.type('t 1 ');
  await expect(ui.prompt).toHaveValue(/t 1 /);
  await expect(ui.slider).toHaveAttribute('aria-valuetext', 'Step 7 of 7');
});

test('the arrows move through an open menu, and not the cursor', async ({ page, ui }) => {
  await ui.button('Diff').click();
  await page.keyboard.press('ArrowUp');
  await expect(ui.button('With any other run')).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await expect(ui.button('With Plain call')).toBeFocused();
  await expect(ui.slider).toHaveAttribute('aria-valuetext', 'Step 7 of 7');
});

test('the inspector shows the stack growing, and the raw forms', async ({ page, ui }) => {
  await ui.steps('Agent').nth(3).click();
  await expect(ui.inspector).toContainText(/split_bill\(\s*total_amount=2714,\s*num_people=20\)/);

  await ui.tab('What the model saw').click();
  await expect(ui.inspector).toContainText('sent 2 messages again, and 2 new');
  await expect(ui.inspector.getByText('New', { exact: true })).toHaveCount(2);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(ui.inspector).toContainText('sent 4 messages again, and 2 new');

  await ui.tab('What the model saw').press('ArrowRight');
  await expect(ui.inspector).toContainText('"tool_call_id"');
  await ui.tab('JSON').click();
  await expect(ui.inspector).toContainText('"path": "3/1"');
});

test('an ending shows expected beside found', async ({ ui }) => {
  await ui.steps('Plain call').last().click();
  await expect(ui.inspector.getByRole('row').nth(1).getByRole('cell')).toHaveText([
    '$135.70',
    '$129.00',
  ]);
});
