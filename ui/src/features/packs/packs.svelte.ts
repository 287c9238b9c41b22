import { createContext } from 'svelte';
import { toProblem } from '../../api/problem';
import type { PackReport, Problem } from '../../api/types';
import { getCall, getCatalog, getProblems, getToast } from '../../kit/state/context';
import { getLessons } from '../lessons/lessons.svelte';

type PackJob = 'write' | 'load';

/** Writes or loads a class pack. The copying goes on if its dialog is closed. */
export class Packs {
  /** The job whose dialog is open. */
  shown = $state<PackJob | null>(null);
  /** The bytes of the model. `total` is 0 until the first have been copied. */
  progress = $state.raw<{ done: number; total: number } | null>(null);
  report = $state.raw<PackReport | null>(null);
  problem = $state.raw<Problem | null>(null);
  wasCancelled = $state(false);

  readonly #call = getCall();
  readonly #problems = getProblems();
  readonly #toast = getToast();
  readonly #catalog = getCatalog();
  readonly #lessons = getLessons();
  #job: PackJob = 'load';

  /** Only one pack is copied at a time, so a job under way is shown in place of a new one. */
  show(job: PackJob): void {
    if (!this.progress) this.#clear(job);
    this.shown = this.#job;
  }

  write(folder: string, model: string | null): Promise<void> {
    return this.#copy(() => this.#call({ command: 'write_pack', folder, model }));
  }

  load(folder: string): Promise<void> {
    return this.#copy(async () => {
      const report = await this.#call({ command: 'load_pack', folder });
      await Promise.all([this.#catalog.refresh(), this.#lessons.reloadShelf()]);
      return report;
    });
  }

  async cancel(): Promise<void> {
    this.wasCancelled = true;
    await this.#call({ command: 'cancel_pack' });
  }

  receive({ done, total }: { done: number; total: number }): void {
    // An update can arrive after the answer.
    if (this.progress) this.progress = { done, total };
  }

  async #copy(work: () => Promise<PackReport>): Promise<void> {
    if (this.progress) return;
    this.#clear(this.#job);
    this.progress = { done: 0, total: 0 };
    try {
      this.report = await work();
    } catch (thrown) {
      if (!this.wasCancelled) this.problem = toProblem(thrown);
    }
    this.progress = null;
    if (this.shown) return;
    if (this.problem) this.#problems.current = this.problem;
    if (this.report)
      this.#toast.say(`The class pack is ${this.#job === 'write' ? 'written' : 'loaded'}.`);
  }

  #clear(job: PackJob): void {
    this.#job = job;
    this.report = this.problem = null;
    this.wasCancelled = false;
  }
}

export const [getPacks, setPacks] = createContext<Packs>();
