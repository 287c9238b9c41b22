// Saves the app's first screen as a page without the app's script. start.py has the method.

/* global document, requestAnimationFrame */

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { chromium } from '@playwright/test';

/** The still's only script. */
async function paint() {
  // As in the app, nothing is laid out in a system font first. That would take longer than all the rest.
  await Promise.all([...document.fonts].map((font) => font.load()));
  document.body.hidden = false;
  requestAnimationFrame(() => setTimeout(() => globalThis.__TAURI_INTERNALS__.invoke('painted')));
}

function withoutScripts() {
  document.querySelectorAll('script, link[as=script]').forEach((script) => script.remove());
  document.querySelectorAll('textarea').forEach((field) => (field.textContent = field.value));
  document.body.hidden = true;
  return document.documentElement.outerHTML;
}

async function save(path, content) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

const job = JSON.parse(process.argv[2]);
const browser = await chromium.launch({ executablePath: job.browser });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(job.address);
  await page.waitForFunction(() => document.title.endsWith(' – Passlight'));
  for (const response of responses) {
    const { pathname } = new URL(response.url());
    if (/\.(css|svg|woff2)$/.test(pathname))
      await save(join(job.folder, pathname), await response.body());
  }
  const html = await page.evaluate(withoutScripts);
  const script = `<script>(${paint})()</script>`;
  await save(join(job.folder, 'index.html'), `<!doctype html>${html}${script}`);
} finally {
  await browser.close();
}
