import { newLane } from '../../ui/src/run/settings/lanes';
import { expect, test } from './fixtures';

const LANES = ['program', 'plain'].map(newLane);

for (const [memory, told] of [
  ['full', /resends earlier turns\s*1 turn sent, in 2 messages/],
  ['off', /sends no memory.*1 left out/s],
  ['trimmed', /trims the memory.*1 left out/s],
] as const) {
  test(`with memory ${memory}, the host’s step says what it sent`, async ({ launch, ui }) => {
    await launch({ lanes: LANES, memory_tokens: 1 });
    await ui.run();
    await ui.field('Memory').selectOption(memory);
    await ui.followUp('And for 7 cats?');
    await expect(ui.steps('Plain call')).toContainText([/You follow up/, told, /Model answers/]);
    await ui.steps('Plain call').nth(1).click();
    await expect(ui.lane('Plain call').getByRole('img', { name: 'now at host' })).toBeVisible();
    await expect(ui.score('Plain call')).toContainText('This follow-up has no facts');
    await expect(ui.steps('Program')).toHaveText([/You follow up/, /cannot go on\s*no form/]);
  });
}
