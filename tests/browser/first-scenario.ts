import type { BrowserContext, Route } from '@playwright/test';
import type { Overview } from '../../ui/src/api/types';

/** Moves a scenario and its example to the front of the overview, so that the app opens on them. */
export async function putFirst(context: BrowserContext, scenario: string): Promise<void> {
  const rank = (id: string | undefined) => (id === scenario ? 0 : 1);

  async function reorder(route: Route) {
    const response = await route.fetch();
    if (!response.ok()) return route.fulfill({ response });
    const json = (await response.json()) as { value: Overview };
    const { scenarios, examples } = json.value;
    scenarios.sort((a, b) => rank(a.id) - rank(b.id));
    examples.sort((a, b) => rank(a.runs[0]?.setup.scenario) - rank(b.runs[0]?.setup.scenario));
    await route.fulfill({ response, json });
  }

  await context.route('**/api/call', async (route) => {
    if (route.request().postData() !== '{"command":"overview"}') return route.fallback();
    // The test may have stopped the engine, or closed the page.
    await reorder(route).catch(() => route.abort().catch(() => undefined));
  });
}
