import { untrack } from 'svelte';
import { oneAtATime } from '../../../api/one-at-a-time';
import { toProblem } from '../../../api/problem';
import type { Problem } from '../../../api/types';

const SHORTEST_REST_MS = 300;
const LONGEST_REST_MS = 3000;
const POLL_MS = 1000;

/** An answer of the engine that is fetched again as trials go on, however fast they end. */
export class Watched<Value> {
  value = $state.raw<Value | null>(null);
  /** Why the value is missing or out of date. */
  problem = $state.raw<Problem | null>(null);

  /** It never rejects. */
  readonly refresh = oneAtATime(() => this.#load());

  readonly #fetch: () => Promise<Value>;
  #restsUntil = 0;

  constructor(fetch: () => Promise<Value>) {
    this.#fetch = fetch;
  }

  /**
   * Keeps it fresh while the calling component lives: whenever what `changes` reads has changed,
   * and every second while `needsPolling`, since another process sends us no updates.
   */
  follow(changes: () => unknown, needsPolling: (value: Value) => boolean): void {
    $effect(() => {
      changes();
      untrack(() => void this.refresh());
    });
    $effect(() => {
      // A try that failed changes only this.
      void this.problem;
      if (!this.value || !needsPolling(this.value)) return;
      const poll = setTimeout(this.refresh, POLL_MS);
      return () => clearTimeout(poll);
    });
  }

  async #load(): Promise<void> {
    const rest = this.#restsUntil - performance.now();
    if (rest > 0) await new Promise((wake) => setTimeout(wake, rest));
    const began = performance.now();
    try {
      this.value = await this.#fetch();
      this.problem = null;
    } catch (thrown) {
      this.problem = toProblem(thrown);
    }
    // A large report takes the engine's time, and three quarters of that belong to the trials.
    const now = performance.now();
    const earned = 3 * (now - began);
    this.#restsUntil = now + Math.min(LONGEST_REST_MS, Math.max(SHORTEST_REST_MS, earned));
  }
}
