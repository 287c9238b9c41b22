import { SvelteMap } from 'svelte/reactivity';
import type { Annotation, Finding, Run, Step, StepPath, Update } from '../../api/types';
import { errorsIn } from '../story/findings';
import { positionsByPath, stepOf, type Moment } from '../story/moments';
import { firstMomentsOf, momentsOf } from '../story/tell';
import { pausedIn, waitingIn, type Paused, type Waiting } from '../story/waiting';

/** What an unfinished model call is doing, and what it has written so far. */
export type Draft = Extract<Update, { type: 'draft' }>;

interface Extras {
  findings?: Finding[];
  notes?: Annotation[];
  isPartial?: boolean;
}

/** One run of a comparison, with its steps so far. */
export class Lane {
  run: Run;
  /** Whether it holds only the first steps of a run that has ended. */
  readonly isPartial: boolean;
  findings: Finding[];
  /** The user's notes, by the path of their step. The run as a whole has the empty path. */
  readonly notes: SvelteMap<StepPath, string>;
  readonly moments: Moment[];
  /** The positions at which something failed. */
  readonly errors: number[];
  /** The questions and approvals that wait for the user, oldest first. */
  readonly waiting: Waiting[];
  /** The steps that stand at a breakpoint. */
  readonly paused: Paused[];
  /** The calls that wait for the user to reply as the model. */
  readonly seats: Paused[];
  /** The calls of a trace's tools that wait for the user to give their results. */
  readonly openCalls: Paused[];

  /** One signal stands for them all, since a trace can have a hundred thousand. */
  readonly #steps: Step[];
  #stepsPut = $state(0);
  /** Where each is among `#steps`. Only a run that changes needs it. */
  #indexes: Map<StepPath, number> | undefined;
  readonly #positions: Map<StepPath, number>;
  /** Branches and tasks run at once, so several calls can be under way. */
  readonly #drafts = new SvelteMap<StepPath, Draft>();

  constructor(
    run: Run,
    steps: Step[],
    { findings = [], notes = [], isPartial = false }: Extras = {},
  ) {
    this.isPartial = isPartial;
    this.#steps = [...steps];
    this.run = $state.raw(run);
    this.findings = $state.raw(findings);
    this.notes = new SvelteMap(notes.map(({ path, text }) => [path, text]));
    this.moments = $derived.by(() => {
      void this.#stepsPut;
      return isPartial ? firstMomentsOf(this.#steps) : momentsOf(this.run, this.#steps);
    });
    this.#positions = $derived(positionsByPath(this.moments));
    this.errors = $derived(errorsIn(this.moments, this.run));
    this.waiting = $derived(this.running ? waitingIn(this.moments) : []);
    const held = $derived(this.running ? pausedIn(this.moments) : []);
    const forYou = (kind: string) =>
      held.filter(({ pause, step }) => pause === 'seat' && step.action.kind === kind);
    this.paused = $derived(held.filter(({ pause }) => pause !== 'seat'));
    this.seats = $derived(forYou('model'));
    this.openCalls = $derived(forYou('tool'));
  }

  get running(): boolean {
    return this.run.outcome.status === 'running';
  }

  /** Whether more of the run follows a position. */
  goesOnAfter(position: number): boolean {
    return this.isPartial || position < this.moments.length - 1;
  }

  /** Where a step is told. A group is told where it begins, and so is the run. */
  positionOf(path: StepPath): number | null {
    return this.#positions.get(path) ?? null;
  }

  /** Where a moment of an earlier state of this run is now. Late spans change paths, but not ids. */
  positionLike(earlier: Moment): number | null {
    const idOf = (moment: Moment) => stepOf(moment)?.foreign?.id ?? moment.key;
    const id = idOf(earlier);
    const position = this.moments.findLastIndex(
      (moment) =>
        idOf(moment) === id && (moment.kind === 'delegate') === (earlier.kind === 'delegate'),
    );
    return position < 0 ? null : position;
  }

  draftOf(step: Step): Draft | null {
    return this.#drafts.get(step.path) ?? null;
  }

  putRun(run: Run): void {
    this.run = run;
  }

  putStep(step: Step): void {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity
    this.#indexes ??= new Map(this.#steps.map(({ path }, index) => [path, index]));
    const index = this.#indexes.get(step.path) ?? this.#steps.length;
    this.#indexes.set(step.path, index);
    this.#steps[index] = step;
    this.#stepsPut += 1;
    if (step.duration_ms !== null) this.#drafts.delete(step.path);
  }

  putDraft(draft: Draft): void {
    this.#drafts.set(draft.path, draft);
  }
}
