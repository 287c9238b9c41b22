import { newLane } from '../../ui/src/run/settings/lanes';
import { python, type ChatRequest } from '../support/model-server';
import { expect, test } from './fixtures';

const beside = (bot: string) => ({ lanes: ['plain', bot].map(newLane) });
const systemOf = ({ messages }: ChatRequest) => String(messages[0]?.content);

test('voters are counted, and their answer chooses a route', async ({
  page,
  launch,
  model,
  ui,
}) => {
  model.script.reply = (request) => {
    if (!request.response_format) return { text: 'I am sorry to hear it.' };
    return {
      text: `{"mood": "${systemOf(request).includes('Go by the words') ? 'happy' : 'sad'}"}`,
    };
  };
  await launch(beside('workflow'));
  await ui.choose('mood', 'sarcasm');
  await ui.run();
  await expect(ui.steps('Workflow')).toHaveText([
    /You ask/,
    /Stage 1 · classify.*by words\s*Model votes.*happy/s,
    /by events\s*Model votes.*sad/s,
    /by tone\s*Model votes.*sad/s,
    /Host counts the votes/,
    /Stage 2 · respond.*Host routes/s,
    /sad\s*Model words the answer/,
    /Host ends the run/,
  ]);
  await page.keyboard.press('Home');
  for (const node of ['by words', 'by events', 'by tone', 'count', 'route', 'sad', 'end']) {
    await page.keyboard.press('ArrowRight');
    await expect(ui.lane('Workflow').getByRole('img', { name: `now at ${node}` })).toBeVisible();
  }
});

test('a stage repeats until its tests pass, and each change is a diff', async ({
  launch,
  model,
  ui,
}) => {
  const answers = [1, 2];
  model.script.reply = (request) => {
    const system = systemOf(request);
    if (system.includes('find the file')) return { text: '{"path": "answer.py"}' };
    if (system.includes('one short test_'))
      return python('from answer import answer\n\ndef test_answer():\n    assert answer() == 2');
    if (system.includes('whole corrected file'))
      return python(`def answer():\n    return ${answers.shift()}`);
    return { text: 'Done.' };
  };
  await launch(beside('workflow'));
  await ui.choose('fix-bug', 'discount');
  await ui.run();
  await expect(ui.steps('Workflow')).toContainText([
    /test_bug\.py\s*new file/,
    /Try 1.*rewrite/s,
    /1 failed.*test_answer/s,
    /Host checks/,
    /Try 2.*rewrite/s,
    /answer\.py\s*\+1 −1\s*−\s*return 1\s*\+\s*return 2/,
    /0 failed/,
    /Host checks/,
  ]);
  await ui.steps('Workflow').filter({ hasText: '1 failed' }).click();
  await expect(ui.inspector).toContainText('AssertionError');
  await expect(ui.lane('Workflow').getByRole('img', { name: 'now at test' })).toBeVisible();
});
