import type { Page } from '@playwright/test';

/** Holds back the requests for a command, or else for all. What it gives lets them go. */
export async function holdBack(page: Page, command?: string): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/api/call', async (route) => {
    if (!command || route.request().postDataJSON().command === command) await released;
    await route.fallback();
  });
  return release;
}
