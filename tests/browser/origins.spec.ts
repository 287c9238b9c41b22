import type { Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { expect, test } from './fixtures';

const origin = (page: Page) => page.getByRole('region', { name: 'Where it came from' });

test('a number in an argument or an answer lights where it appeared', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  await ui.run();
  await ui.tab('JSON').click();
  await ui.steps('Agent').nth(1).getByText('0.18').click();
  await expect(origin(page)).toContainText(/Your prompt.*as a percentage.*matching, not proof/s);
  await expect(ui.steps('Agent').first().getByRole('mark')).toHaveText('18%');
  await expect(ui.lane('Workflow').getByRole('mark')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('mark')).toHaveCount(0);

  await page.keyboard.press('End');
  await ui.button('$2,714.00').press('Enter');
  await expect(ui.steps('Agent').nth(2).getByRole('mark')).toHaveText('2714');
  await expect(origin(page)).toContainText('The result of calculate_total_with_tip');
  await ui.button('Go to step 3').click();
  await expect(ui.current('Agent')).toContainText('Tool returns');
  await expect(page.getByRole('mark')).toHaveCount(0);
  // The arguments of a tool are traced, and its result is not.
  await expect(ui.inspector.locator('.authored').getByRole('button')).toHaveText(['2300', '0.18']);
});

test('a number with no source is marked, and looked for in the host’s own text', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.plain = { text: '3. Seat **sub-7** pays `$129.00` at <i>table</i> 77.' };
  const plain = { ...newLane('plain'), system_prompts: { 'bill/plain': 'You wait on table 77.' } };
  await launch({ lanes: [plain, newLane('agent')] });
  await ui.run();
  const note = 'not from the prompt or a tool';
  await expect(ui.steps('Plain call').nth(1).getByText(note)).toBeVisible();
  await expect(ui.steps('Agent').nth(5).getByText(note)).toBeHidden();

  await ui.steps('Plain call').last().click();
  const answer = ui.inspector.locator('.authored').first();
  await expect(answer).toContainText('<i>table</i>');
  await expect(answer.getByRole('list')).toHaveAttribute('start', '3');
  await expect(answer.getByRole('button')).toHaveText(['$129.00', '77']);
  await ui.button('$129.00').click();
  await expect(origin(page).getByRole('heading')).toHaveText(`$129.00 is ${note}`);
  await ui.button('77').click();
  await expect(origin(page)).toContainText(/The system prompt has it\s*You wait on table 77/);
});

test('a follow-up’s number can come from an earlier turn', async ({ page, launch, ui }) => {
  await launch();
  await ui.run();
  await ui.followUp('Say that again.');
  await ui.button('$135.70').click();
  await expect(origin(page)).toContainText(/The result of split_bill.*In turn 1/s);
});
