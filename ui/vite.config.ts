import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: '../node_modules/.vite',
  plugins: [svelte()],
  // The content security policy refuses fonts that are inlined as data: URLs.
  build: { assetsInlineLimit: 0 },
  test: { include: ['src/**/*.test.ts'], maxWorkers: 1 },
});
