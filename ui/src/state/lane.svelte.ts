import { SvelteMap } from 'svelte/reactivity';
import type { Run, Step, StepPath, Update } from '../api/types';
import { momentsOf, type AskStep, type Moment } from '../story/moments';

/** What an unfinished model call is doing, and what it has written so far. */
export type Draft = Extract<Update, { type: 'draft' }>;

/** One run of a comparison, with its steps so far. */
export class Lane {
  run: Run;
  readonly moments: Moment[];

  readonly #steps = new SvelteMap<StepPath, Step>();
  #draft = $state.raw<Draft | null>(null);

  constructor(run: Run, steps: Step[]) {
    this.run = $state.raw(run);
    this.moments = $derived(momentsOf(this.run, [...this.#steps.values()]));
    steps.forEach((step) => this.putStep(step));
  }

  get running(): boolean {
    return this.run.outcome.status === 'running';
  }

  /** The question that the run is waiting on. */
  get question(): AskStep | null {
    const last = this.moments.at(-1);
    return last?.kind === 'ask' && last.step.duration_ms === null ? last.step : null;
  }

  draftOf(step: Step): Draft | null {
    return this.#draft?.path === step.path ? this.#draft : null;
  }

  putRun(run: Run): void {
    this.run = run;
  }

  putStep(step: Step): void {
    this.#steps.set(step.path, step);
  }

  putDraft(draft: Draft): void {
    this.#draft = draft;
  }
}
