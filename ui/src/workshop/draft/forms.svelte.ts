import type { Call } from '../../api/call';
import { oneAtATime } from '../../api/one-at-a-time';
import { toProblem } from '../../api/problem';
import type { JsonValue, Problem, TomlEdit } from '../../api/types';
import { edited } from './edits';

interface Surroundings {
  call: Call;
  read: () => string;
  write: (toml: string) => void;
}

/** scenario.toml as the forms see it. Their edits show at once, and queue up to reach the text. */
export class Forms {
  /** `null` while the text has a syntax error. */
  document = $state.raw<JsonValue>(null);
  /** Why the queue is stuck. */
  problem = $state.raw<Problem | null>(null);

  #queue = $state.raw<TomlEdit[]>([]);
  #undoable = $state.raw<{ words: string; before: string; after: string } | null>(null);
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  get isSettled(): boolean {
    return this.#queue.length === 0;
  }

  /** What `undo` would take back. It is on offer until the text changes again. */
  get undoable(): string | null {
    return this.#undoable?.after === this.#around.read() ? this.#undoable.words : null;
  }

  /** Takes the engine's reading of the text, unless the forms are ahead of that. */
  show(document: JsonValue): void {
    if (this.isSettled) this.document = document;
  }

  edit(edits: TomlEdit[]): void {
    this.document = edits.reduce(edited, this.document);
    this.#queue = [...this.#queue, ...edits];
    void this.settle();
  }

  /** For a `change` that takes something away. `words` say what it has done. */
  async undoably(words: string, change: () => void): Promise<void> {
    await this.settle();
    const before = this.#around.read();
    change();
    await this.settle();
    this.#undoable = { words, before, after: this.#around.read() };
  }

  undo(): void {
    if (this.#undoable) this.#around.write(this.#undoable.before);
    this.#undoable = null;
  }

  /** Gives up the edits that are stuck. */
  discard(): void {
    this.#queue = [];
    this.problem = null;
    this.#around.write(this.#around.read());
  }

  readonly settle = oneAtATime(async () => {
    const { call, read, write } = this.#around;
    try {
      while (!this.isSettled) {
        const [toml, edits] = [read(), this.#queue];
        const next = await call({ command: 'edit_scenario', toml, edits });
        // The text was typed in meanwhile, so the edits are made again, to what it is now.
        if (toml !== read()) continue;
        this.#queue = this.#queue.slice(edits.length);
        write(next);
      }
      this.problem = null;
    } catch (thrown) {
      this.problem = toProblem(thrown);
    }
  });
}
