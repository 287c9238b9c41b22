import type { Call } from '../api/call';
import type { ModelCall, StepPath } from '../api/types';

/** Each one holds a whole stack, so only the latest few are kept. */
const MOST_KEPT = 32;

/** Fetches what a model was sent, when someone first looks. That never changes afterwards. */
export class ModelCalls {
  readonly #call: Call;
  readonly #kept = new Map<string, ModelCall>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(call: Call) {
    this.#call = call;
  }

  peek(run: string, path: StepPath): ModelCall | undefined {
    return this.#kept.get(`${run} ${path}`);
  }

  /**
   * Fetches go one at a time, and those no longer wanted by their turn give `undefined`.
   * Scrubbing through a long run would otherwise ask for thousands of stacks.
   */
  fetch(run: string, path: StepPath, wanted: () => boolean): Promise<ModelCall | undefined> {
    const turn = this.#queue.then(() =>
      wanted() ? (this.peek(run, path) ?? this.#load(run, path)) : undefined,
    );
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  async #load(run: string, path: StepPath): Promise<ModelCall> {
    const modelCall = await this.#call({ command: 'model_call', run, path });
    this.#kept.set(`${run} ${path}`, modelCall);
    const [oldest] = this.#kept.keys();
    if (oldest && this.#kept.size > MOST_KEPT) this.#kept.delete(oldest);
    return modelCall;
  }
}
