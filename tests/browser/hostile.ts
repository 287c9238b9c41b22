// A text that would do harm if it were ever taken for more than text, and a watch for that.

import type { Page } from '@playwright/test';
import { serveOnLoopback } from '../support/loopback';
import { expect, test as base } from './fixtures';

/** It begins every hostile text, and is what a test looks for on screen. */
export const FORMULA = '=1+1';

/** Whatever it would fetch is at `trap`. Each of its elements has the attribute `data-made`. */
function hostileText(trap: string): string {
  const harm = 'harm()';
  return [
    `${FORMULA} '"></textarea></title></script>`,
    `<img data-made src=${trap}/img onerror=${harm}><script data-made>${harm}</script>`,
    `<a data-made href=javascript:${harm}>link</a><svg data-made onload=${harm}></svg>`,
    `<style data-made>@import url(${trap}/style);</style>`,
    `![image](${trap}/markdown) [link](javascript:${harm}) <${trap}/autolink>`,
    '\u001b]0;title\u0007\u001b[2J\u009b31m ]]> &lt;',
  ].join(' ');
}

/** Runs in the page. It also sees an element that is there only for a moment. */
function watchForElements(): void {
  const { harm } = window as unknown as { harm: (what: string) => void };
  const MADE = '[data-made], [onerror], [onload], a[href], iframe, img[src^=http], [style*="url("]';
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const made =
        target instanceof Element && (target.closest(MADE) ?? target.querySelector(MADE));
      if (made) harm(`An element was made: ${made.outerHTML.slice(0, 200)}`);
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

async function watch(page: Page, trap: string, harms: string[]): Promise<void> {
  await page.exposeFunction('harm', (what = 'A script ran') => harms.push(what));
  await page.addInitScript(watchForElements);
  page.on('request', (request) => {
    if (request.url().startsWith(trap)) harms.push(`The page fetched ${request.url()}`);
  });
}

interface Fixtures {
  /** All that ran, was fetched or became an element. The test fails unless it ends empty. */
  harms: string[];
  hostile: string;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  harms: ({}, use) => use([]),

  hostile: async ({ page, harms }, use) => {
    const trap = await serveOnLoopback(({ url }, response) => {
      harms.push(`The trap was asked for ${url}`);
      response.writeHead(404).end();
    });
    await watch(page, trap.url, harms);
    await use(hostileText(trap.url));
    await trap.close();
    expect(harms).toEqual([]);
  },
});

export { expect };
