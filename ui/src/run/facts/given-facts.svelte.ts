import { draftOf, isBlank, type Draft } from './form';

/** The facts behind a prompt. They hold for its words only, and never judge another prompt. */
export class GivenFacts {
  draft = $state<Draft>(draftOf([], null));

  /** Those of the prompt that was typed over. */
  #earlier = $state.raw<{ prompt: string; draft: Draft } | null>(null);
  /** Facts that were filled in first are for the prompt that is still being typed. */
  #awaitsPrompt = false;

  /** Whether there are earlier facts to offer for an empty form. */
  get hasEarlier(): boolean {
    return this.#earlier !== null && isBlank(this.draft);
  }

  /** Is told of each edit of the prompt. */
  follow(before: string, after: string): void {
    const [was, is] = [before.trim(), after.trim()];
    if (was === is) return;
    const isGiven = !isBlank(this.draft);
    this.#awaitsPrompt = isGiven && (this.#awaitsPrompt || was === '');
    if (isGiven && !this.#awaitsPrompt) {
      this.#earlier = { prompt: was, draft: this.draft };
      this.clear();
    } else if (!isGiven && is === this.#earlier?.prompt) this.useEarlier();
  }

  /** The prompt is complete, so the facts are now its own. */
  settle(): void {
    this.#awaitsPrompt = false;
  }

  useEarlier(): void {
    if (this.#earlier) this.replace(this.#earlier.draft);
  }

  clear(): void {
    this.draft = draftOf([], null);
  }

  /** For a prompt that takes the place of the last, and brings its own facts. */
  replace(draft = draftOf([], null)): void {
    this.draft = draft;
    this.#earlier = null;
    this.settle();
  }
}
