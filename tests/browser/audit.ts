import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator } from '@playwright/test';

/** The bar at a card's edge is a gradient, and axe measures no text that stands on one. */
function dropAuthorBars(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('[data-author], [data-author] * { background-image: none !important }');
  document.adoptedStyleSheets = [sheet];
}

/** Waits for `shown`, and then reports every serious or critical violation on the page. */
export async function audit(name: string, shown: Locator): Promise<void> {
  const page = shown.page();
  await expect(shown.first()).toBeVisible();
  await page.evaluate(dropAuthorBars);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    // There are no frames, so axe needs no second page. The themes differ only in colour.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    if (colorScheme === 'dark') axe.withTags('cat.color').disableRules('color-contrast-enhanced');
    const faults = (await axe.analyze()).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes: [first] }) => `${id}: ${first.html} ${first.failureSummary}`);
    expect.soft(faults, `${name}, ${colorScheme}`).toEqual([]);
  }
}
