import { expect } from '@playwright/test';
import { DesktopWindow, KEYS, test } from './desktop-window';

test('the real window presents, and follows a clicker', async ({ sandbox }) => {
  await DesktopWindow.using(sandbox, async (window) => {
    await window.chooseBill();
    await window.press(KEYS.f5);
    await window.expectText('main', 'The result is still hidden.');
    await window.press(KEYS.pageDown, KEYS.pageDown);
    await window.expectText('[aria-label=Timeline]', 'Step 3');
    await window.press(KEYS.escape);
    await window.expectText('header', 'Setup');
    // A display with no window manager grants no full screen, so this asks only if the window may.
    expect(await window.invoke('set_full_screen', { isOn: false })).toBe('done');
  });
});
