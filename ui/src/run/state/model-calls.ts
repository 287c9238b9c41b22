import type { Call } from '../../api/call';
import { takingTurns } from '../../api/taking-turns';
import type { ModelCall, Step, Wire } from '../../api/types';

/** Each one holds a whole stack, so only the latest few are kept. */
const MOST_KEPT = 32;

/** The bulky parts of calls to a model or an MCP server, which are fetched when someone first looks. */
export class ModelCalls {
  /** What the model was given. That changes only if the user edits a paused step. */
  readonly inputs: StepCache<ModelCall>;
  /** What travelled. That changes until the step has ended. */
  readonly wires: StepCache<Wire>;

  constructor(call: Call) {
    this.inputs = new StepCache(
      (run, { path }) => call({ command: 'model_call', run, path }),
      ({ action }) => action,
    );
    this.wires = new StepCache(
      (run, { path }) => call({ command: 'wire', run, path }),
      ({ action, paused, duration_ms }) => [action, paused, duration_ms],
    );
  }
}

export class StepCache<Value> {
  readonly #load: (run: string, step: Step) => Promise<Value>;
  readonly #versionOf: (step: Step) => unknown;
  readonly #kept = new Map<string, Value>();
  readonly #inTurn = takingTurns();

  /** A value is fetched again once `versionOf` its step has changed. */
  constructor(
    load: (run: string, step: Step) => Promise<Value>,
    versionOf: (step: Step) => unknown,
  ) {
    this.#load = load;
    this.#versionOf = versionOf;
  }

  keyOf(run: string, step: Step): string {
    return JSON.stringify([run, step.path, this.#versionOf(step)]);
  }

  peek(run: string, step: Step): Value | undefined {
    return this.#kept.get(this.keyOf(run, step));
  }

  /**
   * Fetches go one at a time, and those no longer wanted by their turn give `undefined`.
   * Scrubbing through a long run would otherwise ask for thousands of stacks.
   */
  fetch(run: string, step: Step, wanted = () => true): Promise<Value | undefined> {
    return this.#inTurn(() =>
      wanted() ? (this.peek(run, step) ?? this.#loadAndKeep(run, step)) : undefined,
    );
  }

  async #loadAndKeep(run: string, step: Step): Promise<Value> {
    const value = await this.#load(run, step);
    this.#kept.set(this.keyOf(run, step), value);
    const [oldest] = this.#kept.keys();
    if (oldest && this.#kept.size > MOST_KEPT) this.#kept.delete(oldest);
    return value;
  }
}
