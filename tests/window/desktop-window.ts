// Just enough of the WebDriver protocol to drive the real Tauri window.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test as base } from '@playwright/test';
import { serveOnLoopback, stopProcess } from '../support/loopback';
import { binary, Sandbox } from '../support/sandbox';
import { windowTitles } from './display';

export const KEYS = {
  home: '\uE011',
  right: '\uE014',
  escape: '\uE00C',
  control: '\uE009',
  pageDown: '\uE00F',
  f5: '\uE035',
};

export const test = base.extend<{ sandbox: Sandbox }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  sandbox: async ({}, use) => {
    const sandbox = await Sandbox.create();
    await use(sandbox);
    await sandbox.remove();
  },
});

export class DesktopWindow {
  readonly #session: string;

  private constructor(session: string) {
    this.#session = session;
  }

  /** Opens the app, hands it to `use`, and quits it again. */
  static async using(
    sandbox: Sandbox,
    use: (window: DesktopWindow) => Promise<void>,
    args: string[] = [],
  ): Promise<void> {
    const options = { 'webkitgtk:browserOptions': { binary: binary('passlight-desktop'), args } };
    const free = await serveOnLoopback();
    await free.close();
    const driver = spawn('WebKitWebDriver', [`--port=${free.port}`], {
      env: { ...sandbox.env, TAURI_WEBVIEW_AUTOMATION: 'true' },
      stdio: 'ignore',
    });
    await once(driver, 'spawn');
    try {
      await expect(() => send('GET', `${free.url}/status`)).toPass({ timeout: 30_000 });
      const { sessionId } = await send<{ sessionId: string }>('POST', `${free.url}/session`, {
        capabilities: { alwaysMatch: { ...options, timeouts: { implicit: 30_000 } } },
      });
      const session = `${free.url}/session/${sessionId}`;
      await use(new DesktopWindow(session)).finally(() => quit(session));
    } finally {
      await stopProcess(driver);
    }
  }

  async click(xpath: string): Promise<void> {
    const found = await this.#post<object>('element', { using: 'xpath', value: xpath });
    await this.#post(`element/${Object.values(found)[0]}/click`, {});
  }

  /** A new user meets a session. Most tests need the small textbook case. */
  async chooseBill(): Promise<void> {
    await this.expectText('main', 'Recorded example');
    await this.evaluate(`const picker = document.querySelector('select[aria-label=Scenario]');
      picker.value = 'bill';
      picker.dispatchEvent(new Event('change', { bubbles: true }))`);
    await this.expectText('[aria-label=Agent]', 'calculate_total_with_tip');
  }

  async press(...keys: string[]): Promise<void> {
    await this.#strike(
      keys.flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }))),
    );
  }

  async pressWithControl(key: string): Promise<void> {
    const down = [KEYS.control, key].map((value) => ({ type: 'keyDown', value }));
    const up = [key, KEYS.control].map((value) => ({ type: 'keyUp', value }));
    await this.#strike([...down, ...up]);
  }

  async expectText(selector: string, text: string): Promise<void> {
    const script = 'return document.querySelector(arguments[0])?.innerText ?? ""';
    await expect.poll(() => this.evaluate(script, selector)).toContain(text);
  }

  evaluate<Value>(script: string, ...args: unknown[]): Promise<Value> {
    return this.#post('execute/sync', { script, args });
  }

  /** Sends a Tauri command as the page would. Gives `'done'`, or why it was refused. */
  invoke(command: string, given: object): Promise<string> {
    const script = `return window.__TAURI_INTERNALS__.invoke(...arguments).then(() => 'done', String)`;
    return this.evaluate(script, command, given);
  }

  /** To a size of the page. The window is higher, by its menu bar. */
  async resize(width: number, height: number): Promise<void> {
    const size = () => this.evaluate<number[]>('return [innerWidth, innerHeight]');
    const outer = await send<{ height: number }>('GET', `${this.#session}/window/rect`);
    const [, innerHeight] = await size();
    await this.#post('window/rect', { width, height: height + outer.height - innerHeight });
    await expect.poll(size).toEqual([width, height]);
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await send<string>('GET', `${this.#session}/screenshot`), 'base64');
  }

  async #strike(actions: { type: string; value: string }[]): Promise<void> {
    await this.#post('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }

  #post<Value>(command: string, body: object): Promise<Value> {
    return send('POST', `${this.#session}/${command}`, body);
  }
}

async function quit(session: string): Promise<void> {
  // An app that has quit by itself has taken its session with it.
  await send('DELETE', session).catch(() => undefined);
  // The driver answers before it ends the app. Stopped too soon, it leaves a window to the next test.
  await expect.poll(windowTitles).toEqual([]);
}

async function send<Value>(method: string, url: string, body?: object): Promise<Value> {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}. ${value.message}`);
  return value;
}
