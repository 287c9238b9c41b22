import { expect } from '@playwright/test';
import { startModelServer } from '../support/model-server';
import { DesktopWindow, KEYS, test } from './desktop-window';

const INSPECTOR = '[aria-label=Inspector]';
const PLAIN_VERDICT = '[aria-label="Plain call"] footer';

test('the real window runs, steps, quits, and has it all after a restart', async ({ sandbox }) => {
  const model = await startModelServer();
  sandbox.writeSettings({ model: 'openai:scripted', base_url: model.baseUrl });

  try {
    await DesktopWindow.using(sandbox, async (window) => {
      await window.expectText('[aria-label=Agent]', 'See the steps');
      await window.chooseBill();
      await window.click('//button[contains(., "Run it live")]');
      await window.expectText('main', 'Saved');
      await window.expectText(PLAIN_VERDICT, '$129.00');
      await window.expectText('[aria-label=Agent] footer', 'Correct');

      await window.press(KEYS.home, KEYS.right, KEYS.right);
      await window.expectText(INSPECTOR, 'The host ran calculate_total_with_tip');
    });

    // With the model gone, whatever is shown from here on was read from the disk.
    await model.close();

    await DesktopWindow.using(sandbox, async (window) => {
      await window.expectText(PLAIN_VERDICT, '$129.00');
      await window.click('//nav/button[contains(., "Library")]');
      await window.click('//*[@aria-label="Examples"]//button');
      await window.expectText('main', 'Not live');

      await window.click('//nav/button[contains(., "Library")]');
      await window.click('//*[@aria-label="Saved comparisons"]//button');
      await window.expectText(PLAIN_VERDICT, '$129.00');
      await window.press(KEYS.home, KEYS.right, KEYS.right, KEYS.right);
      await window.click('//*[@role="tab"][contains(., "What the model saw")]');
      await window.expectText(INSPECTOR, 'sent 2 messages again, and 2 new');

      await window.click('//nav/button[contains(., "Models")]');
      await window.expectText('[aria-label="Your models"] li:last-child', 'In use');
      await window.click('//nav//button[contains(., "Inside Passlight")]');
      await window.expectText('main', 'Choose a file');
    });
  } finally {
    await model.close();
  }
});

test('the real window draws every view of a run, forks it, and pauses the next', async ({
  sandbox,
}) => {
  const model = await startModelServer();
  sandbox.writeSettings({ model: 'openai:scripted', base_url: model.baseUrl });

  try {
    await DesktopWindow.using(sandbox, async (window) => {
      const press = (words: string) => window.click(`//button[contains(., "${words}")]`);
      await window.chooseBill();
      await press('Run it live');
      await window.expectText('main', 'Saved');
      const figure = 'getComputedStyle(document.querySelector(".figure"))';
      expect(await window.evaluate(`return ${figure}.textDecorationLine`)).toBe('underline');
      await window.press(KEYS.home, KEYS.right);
      await press('Wire');
      await window.expectText(INSPECTOR, '/chat/completions');

      await window.press('v');
      await window.expectText('section[aria-label=Sequence]', 'Save as SVG');
      const width = 'return document.querySelector("[role=option] text").getBBox().width';
      expect(await window.evaluate<number>(width)).toBeGreaterThan(0);
      await window.press('v');
      await window.expectText('section[aria-label=Waterfall]', 'Model answers');
      await window.press('v');
      await window.expectText('li[aria-current=step]', 'pass.model(');

      await window.press('v', KEYS.right);
      await press('What if');
      await press('The tool fails');
      await window.expectText('[aria-label=Agent] footer', '1 step replayed');
      await window.expectText('main', 'Saved');

      await press('Breakpoints');
      await window.click('//label[contains(., "Before split_bill")]');
      await press('Breakpoints');
      await window.click('//*[@aria-label="Question"]/button');
      await window.expectText('[aria-label=Paused]', 'before split_bill runs');
    });
  } finally {
    await model.close();
  }
});
