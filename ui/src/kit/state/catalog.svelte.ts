import type { Call } from '../../api/call';
import { takingTurns } from '../../api/taking-turns';
import type { Overview, Settings } from '../../api/types';
import { Downloads } from './downloads.svelte';

/** What the engine has to offer: its scenarios, bots and models, and the saved settings. */
export class Catalog {
  /** `null` until the first answer. */
  overview = $state.raw<Overview | null>(null);
  readonly downloads = new Downloads();

  readonly #call: Call;
  readonly #inTurn = takingTurns();
  #newestAsked = 0;
  #newestShown = 0;

  constructor(call: Call) {
    this.#call = call;
  }

  /** Changes take turns, so that each builds on the one before and cannot undo it. */
  changeSettings(change: (overview: Overview) => Settings): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.overview) return;
      await this.#call({ command: 'save_settings', settings: change(this.overview) });
      await this.refresh();
    });
  }

  async refresh(): Promise<void> {
    const asked = ++this.#newestAsked;
    const { heard } = this.downloads;
    const overview = await this.#call({ command: 'overview' });
    // A slow answer must not bring back older settings.
    if (asked < this.#newestShown) return;
    this.#newestShown = asked;
    this.overview = overview;
    this.downloads.catchUp(overview.downloads, heard);
  }
}
