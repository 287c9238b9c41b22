import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Settings } from '../../ui/src/api/types';

export function binary(name: 'passlight' | 'passlight-desktop'): string {
  const { PASSLIGHT_BIN_DIR, CARGO_TARGET_DIR } = process.env;
  const path = resolve(PASSLIGHT_BIN_DIR || join(CARGO_TARGET_DIR || 'target', 'debug'), name);
  if (!existsSync(path)) throw new Error(`${path} is missing. Build it, or set PASSLIGHT_BIN_DIR.`);
  return path;
}

/** Empty data and cache folders, so that a test sees none of the user's runs, models or keys. */
export class Sandbox {
  readonly #folder = mkdtempSync(join(tmpdir(), 'passlight-test-'));
  readonly #home = join(this.#folder, 'home');

  readonly env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^(OPENAI|HF)_|_proxy$/i.test(name)),
    ),
    PASSLIGHT_HOME: this.#home,
    HOME: this.#folder,
    XDG_CACHE_HOME: join(this.#folder, 'cache'),
    XDG_DATA_HOME: join(this.#folder, 'data'),
  };

  writeSettings(settings: Partial<Settings>): void {
    mkdirSync(this.#home, { recursive: true });
    writeFileSync(join(this.#home, 'settings.json'), JSON.stringify(settings));
  }

  /** Tries again for a while, since WebKit's processes still write their caches as they quit. */
  remove(): Promise<void> {
    return rm(this.#folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
