import { defineConfig } from '@playwright/test';
import { findBrowser } from './tests/support/find-browser';

export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  // Generous, so that a busy machine does not fail a test. No test measures time.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  projects: [
    {
      name: 'browser',
      testDir: 'tests/browser',
      use: {
        viewport: { width: 1440, height: 900 },
        screenshot: 'only-on-failure',
        actionTimeout: 30_000,
        launchOptions: { executablePath: findBrowser() },
      },
    },
    { name: 'window', testDir: 'tests/window', testMatch: '*.spec.ts' },
    { name: 'screenshot', testDir: 'tests/window', testMatch: 'screenshot.ts' },
  ],
});
