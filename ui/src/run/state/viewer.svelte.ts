import type { Call } from '../../api/call';
import { toProblem } from '../../api/problem';
import type {
  Annotation,
  Breakpoints,
  Command,
  Comparison,
  Difference,
  FollowUpRequest,
  ForkRequest,
  OpenComparison,
  Preparation,
  Problem,
  Run,
  Setup,
  StartRequest,
  Update,
} from '../../api/types';
import { sharedProblem } from '../story/ending';
import { hasScenario } from '../story/imported';
import { isExample } from '../story/judging';
import type { Moment } from '../story/moments';
import { byTurn } from '../story/turns';
import { Lane } from './lane.svelte';
import { RunScenarios } from './run-scenarios';

const POLL_MS = 1000;
const LATEST = Infinity;

/** The comparison on screen, kept up to date while it runs. */
export class Viewer {
  readonly scenarios: RunScenarios;
  comparison = $state.raw<Omit<Comparison, 'runs'> | null>(null);
  /** The lanes of each turn of the conversation. */
  turns = $state.raw<Lane[][]>([]);
  /** What differs between the lanes besides the bot. */
  differences = $state.raw<Difference[]>([]);
  /** Those that hold, if it is running here. */
  breakpoints = $state.raw<Breakpoints | null>(null);
  /** Whether the lanes hold only the beginning of their runs. */
  isPartial = $state(false);
  isLoading = $state(false);
  /** Why what is shown may be out of date. */
  problem = $state.raw<Problem | null>(null);

  /** The words that the user is looking for in a run. `null` while the find bar is closed. */
  sought = $state<string | null>(null);
  /** The moment whose note is being written. */
  noting = $state.raw<{ run: Run; moment: Moment } | null>(null);
  /** The problem that all lanes on screen have. It is shown once, above them. */
  readonly sharedProblem = $derived(sharedProblem(this.lanes.map(({ run }) => run)));

  /** Past the last turn, it stays with the latest one as more are added. */
  #turn = $state(LATEST);
  #runningHere = $state(false);
  /** By comparison and model, so that a download is still shown after looking at something else. */
  #preparations = $state.raw<Record<string, Record<string, Preparation | null>>>({});

  readonly #call: Call;
  #newestLoad = 0;
  #heldBack: Update[] = [];
  #poll: ReturnType<typeof setTimeout> | undefined;

  constructor(call: Call) {
    this.#call = call;
    this.scenarios = new RunScenarios(call);
  }

  /** The number of the turn on screen, from 0. */
  get turn(): number {
    return Math.min(this.#turn, Math.max(0, this.turns.length - 1));
  }

  set turn(turn: number) {
    this.#turn = turn >= this.turns.length - 1 ? LATEST : Math.max(0, turn);
  }

  /** The lanes of the turn on screen. */
  get lanes(): Lane[] {
    return this.turns[this.turn] ?? [];
  }

  /** The lanes of the last turn, the only one that can be running. */
  get latest(): Lane[] {
    return this.turns.at(-1) ?? [];
  }

  /** How each lane was set up for the first prompt. */
  get firstSetups(): Setup[] {
    return this.turns[0]?.map(({ run }) => run.setup) ?? [];
  }

  /** One setup for each turn. All its lanes have the same prompt and facts. */
  get asked(): Setup[] {
    return this.turns.flatMap(([lane]) => lane?.run.setup ?? []);
  }

  get isExample(): boolean {
    return this.comparison !== null && isExample(this.comparison.origin);
  }

  /** Whether it is another tool's trace, or goes on from one. */
  get isOfTrace(): boolean {
    return this.firstSetups.some((setup) => !hasScenario(setup));
  }

  get running(): boolean {
    return this.latest.some((lane) => lane.running);
  }

  get cancellable(): boolean {
    return this.running && this.#runningHere;
  }

  /** The lanes' local models that are not ready yet. */
  get preparations(): { model: string; preparation: Preparation }[] {
    if (!this.comparison || !this.cancellable) return [];
    return Object.entries(this.#preparations[this.comparison.id] ?? {}).flatMap(
      ([model, preparation]) => (preparation ? { model, preparation } : []),
    );
  }

  laneOf(run: string): Lane | undefined {
    return this.turns.flat().find((lane) => lane.run.id === run);
  }

  start(request: StartRequest): Promise<void> {
    return this.#begin({ command: 'start', request });
  }

  async followUp(request: FollowUpRequest): Promise<void> {
    await this.#begin({ command: 'follow_up', request });
    if (this.comparison?.id === request.comparison) this.#turn = LATEST;
  }

  fork(request: ForkRequest): Promise<void> {
    return this.#begin({ command: 'fork', request });
  }

  /** Of a run that has ended and has more than `most_steps`, it shows only the beginning. */
  open(comparison: string, most_steps?: number): Promise<void> {
    return this.#load(() => this.#call({ command: 'open', comparison, most_steps }));
  }

  async reload(): Promise<void> {
    if (!this.comparison) return;
    await this.open(this.comparison.id).catch((thrown) => (this.problem = toProblem(thrown)));
  }

  async cancel(): Promise<void> {
    if (this.comparison) await this.#call({ command: 'cancel', comparison: this.comparison.id });
  }

  /** An empty text removes the note. Rejects with a Problem. */
  async annotate(run: string, note: Annotation): Promise<void> {
    await this.#call({ command: 'annotate', run, note });
    const notes = this.laneOf(run)?.notes;
    if (note.text) notes?.set(note.path, note.text);
    else notes?.delete(note.path);
  }

  close(): void {
    this.comparison = null;
    this.turns = [];
    this.differences = [];
    this.isPartial = false;
    // An answer that is still on its way must not bring anything back.
    this.#newestLoad += 1;
    this.#resume();
  }

  receive(updates: Update[]): void {
    // An update can overtake the answer that it builds on, so it waits for that answer.
    if (this.isLoading) this.#heldBack = this.#heldBack.concat(updates);
    else updates.forEach((update) => this.#apply(update));
  }

  #begin(command: Extract<Command, { command: 'start' | 'follow_up' | 'fork' }>): Promise<void> {
    return this.#load(async () => {
      const { id } = await this.#call(command);
      return this.#call({ command: 'open', comparison: id });
    });
  }

  async #load(fetch: () => Promise<OpenComparison>): Promise<void> {
    const thisLoad = ++this.#newestLoad;
    this.isLoading = true;
    clearTimeout(this.#poll);
    try {
      const opened = await fetch();
      if (thisLoad === this.#newestLoad) this.#show(opened);
    } finally {
      if (thisLoad === this.#newestLoad) this.#resume();
    }
  }

  #show(opened: OpenComparison): void {
    const { comparison, steps, findings, annotations, running_here, breakpoints, differences } =
      opened;
    const isPartial = opened.is_partial;
    const lanes = comparison.runs.map(
      (run, index) =>
        new Lane(run, steps[index] ?? [], {
          findings: findings[index],
          notes: annotations[index],
          isPartial,
        }),
    );
    if (comparison.id !== this.comparison?.id) {
      // An example is there to be played from its beginning.
      this.#turn = comparison.origin === 'user' ? LATEST : 0;
      this.sought = null;
    }
    this.comparison = comparison;
    this.turns = byTurn(lanes, ({ run }) => run);
    this.isPartial = isPartial;
    this.differences = differences;
    this.breakpoints = breakpoints;
    this.#runningHere = running_here;
    this.problem = null;
  }

  #resume(): void {
    this.isLoading = false;
    // Another process, such as the command line, sends us no updates.
    if (this.running && !this.#runningHere) this.#poll = setTimeout(() => this.reload(), POLL_MS);
    this.receive(this.#heldBack.splice(0));
  }

  #apply(update: Update): void {
    switch (update.type) {
      case 'preparing': {
        const { comparison, model, preparation } = update;
        const models = { ...this.#preparations[comparison], [model]: preparation };
        this.#preparations = { ...this.#preparations, [comparison]: models };
        break;
      }
      case 'step':
        this.laneOf(update.run)?.putStep(update.step);
        break;
      case 'draft':
        this.laneOf(update.run)?.putDraft(update);
        break;
      case 'run': {
        const lane = this.laneOf(update.run.id);
        if (lane) this.#update(lane, update.run);
        // Another window has added a turn.
        else if (update.run.comparison === this.comparison?.id && !this.isLoading)
          void this.reload();
        break;
      }
      case 'missed':
        void this.reload();
    }
  }

  #update(lane: Lane, run: Run): void {
    lane.putRun(run);
    if (lane.running) return;
    this.#call({ command: 'findings', run: run.id }).then(
      (findings) => (lane.findings = findings),
      (thrown) => (this.problem = toProblem(thrown)),
    );
  }
}
