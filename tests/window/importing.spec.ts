import { expect } from '@playwright/test';
import { chatLog, modelSpan, otlp } from '../support/traces';
import { DesktopWindow, KEYS, test } from './desktop-window';

/** WebDriver has no clipboard, so the text is cut out of the message box. */
async function putOnClipboard(window: DesktopWindow, text: string) {
  await window.expectText('main', 'Recorded example');
  await window.click('//main//textarea');
  await window.evaluate('document.activeElement.value = arguments[0]', text);
  await window.pressWithControl('a');
  await window.pressWithControl('x');
  await window.press(KEYS.escape);
}

test('the real window imports a pasted trace, receives another, and finds both after a restart', async ({
  sandbox,
}) => {
  await DesktopWindow.using(sandbox, async (window) => {
    const press = (words: string) => window.click(`//button[contains(., "${words}")]`);
    await putOnClipboard(window, JSON.stringify(chatLog('Brest')));
    await window.pressWithControl('v');
    await window.expectText('[role=listbox]', 'high tide in Brest');

    await press('Import');
    await window.click('//*[@aria-label="Paste a trace"]');
    await window.pressWithControl('v');
    await window.expectText('body', '1 unchanged run.');

    await press('Receiver');
    await window.click('//label[contains(., "Port")]/input');
    await window.pressWithControl('a');
    await window.press('0');
    await press('Switch on');
    await window.expectText('form', 'Listening at');
    const url = await window.evaluate('return document.querySelector("form code").innerText');
    const answer = await fetch(`${url}/v1/traces`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: otlp(modelSpan(1, 'When is high tide in Cork?', 'I will look.')),
    });
    expect(answer.status).toBe(200);
    await window.expectText('[aria-label="Received runs"]', 'Cork');
  });

  await DesktopWindow.using(sandbox, async (window) => {
    await window.expectText('[role=listbox]', 'high tide in Cork');
    await window.click('//nav/button[contains(., "Library")]');
    await window.click('//input[@type="search"]');
    await window.press(...'high at');
    await window.click('//*[@aria-label="Found in"]/button[contains(., "12:04")]');
    await window.expectText('[role=option][aria-selected=true]', 'High at 12:04');

    await window.click('//nav/button[contains(., "Receiver")]');
    await window.expectText('form', 'Nothing is listening.');
  });
});
