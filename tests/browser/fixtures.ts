import { join } from 'node:path';
import { test as base, expect, type Page, type Request } from '@playwright/test';
import type { Settings } from '../../ui/src/api/types';
import { startEngine, type Engine } from '../support/engine';
import { startHub, type Hub } from '../support/hub-server';
import { startModelServer, type ModelServer } from '../support/model-server';
import { Sandbox } from '../support/sandbox';
import { startWebServer, type WebServer } from '../support/web-server';
import { putFirst } from './first-scenario';

type LaneTitle =
  | 'Program'
  | 'Plain call'
  | 'Structured call'
  | 'Workflow'
  | 'Agent'
  | `Agent ${'A' | 'B'}`
  | 'Code agent'
  | 'Planner';

/** The parts of the window, found as a screen reader would find them. */
function partsOf(page: Page) {
  const lane = (name: LaneTitle) => page.getByRole('region', { name, exact: true });
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const field = (name: string) => page.getByLabel(name, { exact: true });
  const start = () => button(/^Run/).click();

  /** Begins a turn, and waits until its lanes have replaced the old ones and ended. */
  async function untilSaved(begin: () => Promise<void>) {
    const isOf = (command: RegExp, request: Request) => command.test(request.postData() ?? '');
    const opened = page
      .waitForRequest((request) => isOf(/"(start|follow_up|fork)"/, request))
      .then(() => page.waitForRequest((request) => isOf(/"open"/, request)));
    await begin();
    await (await (await opened).response())?.finished();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  }

  return {
    lane,
    button,
    steps: (name: LaneTitle) => lane(name).getByRole('option'),
    current: (name: LaneTitle) => lane(name).getByRole('option', { selected: true }),
    score: (name: LaneTitle) => lane(name).locator('footer'),
    tab: (name: string) => page.getByRole('tab', { name }),
    inspector: page.getByRole('complementary', { name: 'Inspector' }),
    slider: page.getByRole('slider'),
    prompt: page.getByRole('textbox', { name: 'Prompt' }),
    dialog: page.getByRole('dialog'),
    alert: page.getByRole('alert'),
    field,
    /** A row of a list on the Models screen. */
    row: (list: string, name: string | RegExp) =>
      page.getByRole('list', { name: list }).getByRole('listitem', { name }),
    folded: page.getByRole('group', { name: 'Folded lanes' }).getByRole('button'),
    setup: button(/^Setup/),
    paused: page.getByRole('region', { name: 'Paused' }),
    seat: page.getByRole('main', { name: 'The model’s seat' }),
    family: page.getByRole('region', { name: 'Family' }),
    saved: page.getByRole('region', { name: 'Saved comparisons' }).getByRole('listitem'),
    start,

    /** In the export dialog: saves, and gives the path of the file. */
    async saveExport(folder: string) {
      const downloading = page.waitForEvent('download');
      await button('Save').click();
      const download = await downloading;
      const path = join(folder, download.suggestedFilename());
      await download.saveAs(path);
      return path;
    },

    async choose(scenario: string, caseId?: string) {
      await field('Scenario').selectOption(scenario);
      // Until its example is there, the lanes are still those of the scenario before.
      await expect(page.locator('main[aria-busy="true"]')).toHaveCount(0);
      if (caseId !== undefined) await field('Case').selectOption(caseId);
    },

    async breakAt(...places: string[]) {
      await button(/^Breakpoints/).click();
      for (const name of places) await page.getByRole('checkbox', { name }).check();
      await button(/^Breakpoints/).click();
    },

    /** In a dialog, chooses what is to be changed. */
    change: (name: string) => page.getByRole('radio', { name, exact: true }).check(),

    async openModels(title?: string) {
      await button('Models').click();
      const pages = page.getByRole('navigation', { name: 'Models' });
      if (title) await pages.getByRole('button', { name: title }).click();
    },

    run: () => untilSaved(start),

    followUp: (text: string) =>
      untilSaved(async () => {
        // A click waits for a closing dialog. Text filled in behind one would be lost.
        await field('Follow-up').click();
        await field('Follow-up').fill(text);
        await button('Follow up').click();
      }),

    untilSaved,
  };
}

export type Parts = ReturnType<typeof partsOf>;

/** The newest message of the latest request, as JSON. */
export function lastSent({ requests }: ModelServer): string {
  return JSON.stringify(requests.at(-1)?.body?.messages.at(-1));
}

interface Fixtures {
  sandbox: Sandbox;
  model: ModelServer;
  hub: Hub;
  web: WebServer;
  /** Starts the engine on the scripted model, or on other settings, and opens the app. */
  launch: (settings?: Partial<Settings>, port?: string) => Promise<Engine>;
  /** The scenario that the app opens on. `null` leaves that as a new user finds it. */
  firstScenario: string | null;
  ui: Parts;
}

export const test = base.extend<Fixtures>({
  // When every answer is late, a missing wait fails each time, and not only now and then.
  page: async ({ page, context }, use) => {
    const latency = Number(process.env.PASSLIGHT_TEST_LATENCY_MS ?? 0);
    if (latency > 0) {
      const unlimited = { offline: false, downloadThroughput: -1, uploadThroughput: -1 };
      const browser = await context.newCDPSession(page);
      await browser.send('Network.enable');
      await browser.send('Network.emulateNetworkConditions', { ...unlimited, latency });
    }
    await use(page);
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  sandbox: async ({}, use) => {
    const sandbox = await Sandbox.create();
    await use(sandbox);
    await sandbox.remove();
  },

  // eslint-disable-next-line no-empty-pattern
  model: async ({}, use) => {
    const model = await startModelServer();
    await use(model);
    await model.close();
  },

  hub: async ({ sandbox }, use) => {
    const hub = await startHub();
    sandbox.env.HF_ENDPOINT = hub.url;
    await use(hub);
    await hub.close();
  },

  web: async ({ sandbox }, use) => {
    const web = await startWebServer();
    for (const service of ['WEATHER', 'WIKIPEDIA', 'TAVILY'])
      sandbox.env[`PASSLIGHT_${service}_URL`] = web.url;
    await use(web);
    await web.close();
  },

  firstScenario: ['bill', { option: true }],

  launch: async ({ page, sandbox, model, firstScenario }, use) => {
    if (firstScenario) await putFirst(page.context(), firstScenario);
    const engines: Engine[] = [];
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });

    await use(async (settings, port) => {
      sandbox.writeSettings({
        model: 'openai:scripted',
        base_url: model.baseUrl,
        retries: 0,
        ...settings,
      });
      const engine = await startEngine(sandbox, port);
      engines.push(engine);
      await page.goto(engine.url);
      await expect(page.getByRole('main')).toBeVisible();
      return engine;
    });

    for (const engine of engines) await engine.stop();
    expect(faults).toEqual([]);
  },

  ui: ({ page }, use) => use(partsOf(page)),
});

export { expect };
