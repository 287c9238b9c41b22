import type { Call } from '../../../api/call';
import { oneAtATime } from '../../../api/one-at-a-time';
import { toProblem } from '../../../api/problem';
import type { JsonValue, Problem, TomlEdit } from '../../../api/types';
import { edited } from './edits';

interface Surroundings {
  call: Call;
  read: () => string;
  write: (toml: string) => void;
}

/** What a change that can be undone has done, and what the forms showed before it. */
interface Removal {
  words: string;
  document: JsonValue;
}

/** scenario.toml as the forms see it. Their edits show at once, and queue up to reach the text. */
export class Forms {
  /** `null` while the text has a syntax error. */
  document = $state.raw<JsonValue>(null);
  /** Why the queue is stuck. */
  problem = $state.raw<Problem | null>(null);

  #queue = $state.raw<{ edit: TomlEdit; removal: Removal | null }[]>([]);
  #removing: Removal | null = null;
  #undoable = $state.raw<(Removal & { before: string; after: string }) | null>(null);
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  get isSettled(): boolean {
    return this.#queue.length === 0;
  }

  /** What `undo` would take back. It is on offer until anything else is changed. */
  get undoable(): string | null {
    const isLatest = this.isSettled && this.#undoable?.after === this.#around.read();
    return isLatest ? (this.#undoable?.words ?? null) : null;
  }

  /** Takes the engine's reading of the text, unless the forms are ahead of that. */
  show(document: JsonValue): void {
    if (this.isSettled) this.document = document;
  }

  edit(edits: TomlEdit[]): void {
    this.document = edits.reduce(edited, this.document);
    this.#queue = [...this.#queue, ...edits.map((edit) => ({ edit, removal: this.#removing }))];
    void this.settle();
  }

  /**
   * For a `change` that takes something away. `words` say what it has done. It is made at once,
   * since a place in a list means another item after the next edit.
   */
  undoably(words: string, change: () => void): Promise<void> {
    this.#removing = { words, document: this.document };
    change();
    this.#removing = null;
    return this.settle();
  }

  undo(): void {
    if (!this.#undoable) return;
    this.document = this.#undoable.document;
    this.#around.write(this.#undoable.before);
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
        const [toml, { edits, removal }] = [read(), this.#nextBatch()];
        const next = await call({ command: 'edit_scenario', toml, edits });
        // The text was typed in meanwhile, so the edits are made again, to what it is now.
        if (toml !== read()) continue;
        this.#queue = this.#queue.slice(edits.length);
        write(next);
        if (removal) this.#undoable = { ...removal, before: toml, after: read() };
      }
      this.problem = null;
    } catch (thrown) {
      this.problem = toProblem(thrown);
    }
  });

  /** A removal is sent by itself, so that the text before it is known. */
  #nextBatch(): { edits: TomlEdit[]; removal: Removal | null } {
    const removal = this.#queue[0]?.removal ?? null;
    const end = this.#queue.findIndex((queued) => queued.removal !== removal);
    const batch = end < 0 ? this.#queue : this.#queue.slice(0, end);
    return { edits: batch.map(({ edit }) => edit), removal };
  }
}
