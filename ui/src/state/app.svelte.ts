import { callThrough, type Call } from '../api/call';
import { NO_FILTER } from '../api/filter';
import { oneAtATime } from '../api/one-at-a-time';
import { toProblem } from '../api/problem';
import type {
  Breakpoints,
  LaneSettings,
  Overview,
  Problem,
  Run,
  ScenarioInfo,
  Settings,
  StepPath,
  Update,
} from '../api/types';
import type { Subject } from '../exporting/subject';
import type { Host, Parcel } from '../host/host';
import { finishImport } from '../importing/finish';
import { Importer } from '../importing/importer.svelte';
import { reloadInPlace } from '../importing/reload';
import { Lessons } from '../lessons/lessons.svelte';
import { Shelf } from '../library/shelf.svelte';
import { YOU } from '../models/address';
import { Receiver } from '../receiver/receiver.svelte';
import { needsModel, toolNames } from '../setup/lanes';
import { Toast } from '../shell/toast.svelte';
import { Packs } from '../stage/pack/packs.svelte';
import { Stage } from '../stage/stage.svelte';
import { Talk } from '../stage/talk/talk.svelte';
import { canForkAt } from '../story/forks';
import { Trials } from '../trials/trials.svelte';
import { Workshop } from '../workshop/workshop.svelte';
import { Cursor } from './cursor.svelte';
import { Downloads } from './downloads.svelte';
import { FollowUpForm, type FollowUp } from './follow-up.svelte';
import type { ForkOrder, ForkPoint } from './forks';
import { Lineup } from './lineup.svelte';
import { ModelCalls } from './model-calls';
import { Pauses } from './pauses.svelte';
import { QuestionForm } from './question.svelte';
import { Seat } from './seat.svelte';
import { Viewer } from './viewer.svelte';

export type Screen =
  | 'compare'
  | 'trials'
  | 'workshop'
  | 'lessons'
  | 'talk'
  | 'library'
  | 'receiver'
  | 'models'
  | 'diff';

const AS_THE_PARENT = {
  model: null,
  max_passes: null,
  token_budget: null,
  temperature: null,
  seed: null,
};

/** What the screens share, and the things a user can do that reach across them. */
export class App {
  readonly call: Call;
  readonly viewer: Viewer;
  readonly cursor: Cursor;
  readonly modelCalls: ModelCalls;
  readonly pauses: Pauses;
  readonly seat: Seat;
  readonly shelf: Shelf;
  readonly importer: Importer;
  readonly receiver: Receiver;
  readonly trials: Trials;
  readonly workshop: Workshop;
  readonly lessons: Lessons;
  readonly talk: Talk;
  readonly stage: Stage;
  readonly packs: Packs;
  /** In an exported page there is no engine: nothing can be run or changed. */
  readonly isReadOnly: boolean;
  readonly pickGguf: Host['pickGguf'];
  readonly pickFolder: Host['pickFolder'];
  readonly saveFile: Host['saveFile'];
  readonly intake: Host['intake'];
  readonly toast = new Toast();
  readonly downloads = new Downloads();
  readonly question = new QuestionForm(() => this.overview?.scenarios ?? []);
  readonly followUpForm = new FollowUpForm();
  readonly lineup = new Lineup({
    overview: () => this.overview,
    scenario: () => this.question.scenario,
    save: (settings) => this.saveSettings(settings),
  });

  screen = $state<Screen>('compare');
  overview = $state.raw<Overview | null>(null);
  /** Whether the first screen has been fetched. */
  launched = $state(false);
  /** Why the last thing that the user tried did not work. */
  problem = $state.raw<Problem | null>(null);
  /** Why the engine cannot be reached, for as long as that lasts. */
  outage = $state.raw<Problem | null>(null);
  /** Counts the runs that have ended, so that a list of them knows when it is stale. */
  runsEnded = $state(0);
  /** Counts the other changes to the Library: imports, received spans, labels and deletions. */
  libraryChanges = $state(0);
  /** What the export dialog is open for. */
  exporting = $state.raw<Subject | null>(null);
  /** Where the fork that is being set up begins. */
  forking = $state.raw<ForkPoint | null>(null);
  /** The ids of the two runs on the Diff screen. */
  diffed = $state.raw<{ left: string; right: string } | null>(null);
  /** The runs that are ticked in the Library, while two are being picked for a diff. */
  picked = $state.raw<Run[] | null>(null);

  readonly #host: Host;
  #starting = false;
  #opening: Promise<unknown> = Promise.resolve();
  #overviewsAsked = 0;
  #overviewShown = 0;

  constructor(host: Host) {
    this.#host = host;
    this.call = callThrough(host);
    this.isReadOnly = host.isReadOnly ?? false;
    this.pickGguf = host.pickGguf;
    this.pickFolder = host.pickFolder;
    this.saveFile = host.saveFile;
    this.intake = host.intake;
    this.shelf = new Shelf(this.call);
    this.importer = new Importer(this.call, (report) => finishImport(this, report));
    this.receiver = new Receiver(this.call);
    this.viewer = new Viewer(this.call);
    this.modelCalls = new ModelCalls(this.call);
    this.cursor = new Cursor(() => this.viewer.lanes.map((lane) => this.lessons.reachIn(lane)));
    this.seat = new Seat(this.viewer);
    const { call, viewer, cursor, seat } = this;
    this.pauses = new Pauses({
      call,
      viewer,
      cursor,
      seat,
      attempt: (action) => this.attempt(action),
    });
    this.trials = new Trials(this);
    this.workshop = new Workshop(this);
    this.lessons = new Lessons(this);
    this.talk = new Talk(this);
    this.stage = new Stage(this, host.fullScreen);
    this.packs = new Packs(this);
  }

  connect(): void {
    this.#host.listen({
      connected: () => {
        this.outage = null;
        void this.attempt(() => this.#catchUp());
      },
      disconnected: (problem) => (this.outage = problem),
      updated: (updates) => this.#receive(updates),
    });
  }

  /** Does what the user asked for, and shows the problem if there is one. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    this.problem = null;
    try {
      await action();
    } catch (thrown) {
      this.problem = toProblem(thrown);
    }
  }

  /** Shows the problem of work that the user did not ask for, and leaves an earlier one alone. */
  inBackground(work: Promise<unknown>): void {
    work.catch((thrown) => (this.problem = toProblem(thrown)));
  }

  /** The overview as the next run sees it: its settings have only the lanes that will run. */
  get upcoming(): Overview | null {
    if (!this.overview) return null;
    return { ...this.overview, settings: { ...this.overview.settings, lanes: this.lineup.lanes } };
  }

  /** Whether steps, verdicts and scores stay hidden until they are reached. */
  get hidesAhead(): boolean {
    return this.stage.isOn || this.lessons.isPredicting;
  }

  run(): Promise<void> {
    return this.#beginTurn((settings) => this.#start(settings));
  }

  /** Runs one lane alone, with the user as its model. The saved setup stays as it is. */
  beTheModel(lane: LaneSettings): Promise<void> {
    return this.#beginTurn((settings) =>
      this.#start({ ...settings, lanes: [{ ...lane, model: YOU }] }),
    );
  }

  /** `read` may throw a Problem. */
  followUp(read: () => FollowUp): Promise<void> {
    return this.#beginTurn(async (settings) => {
      const comparison = this.viewer.comparison?.id;
      const breakpoints = this.#breakpointsAfter(this.viewer.latest[0]?.run);
      if (comparison) await this.viewer.followUp({ ...read(), comparison, settings, breakpoints });
    });
  }

  /** Rejects with a Problem. */
  async fork({ run, ...order }: ForkOrder): Promise<void> {
    const settings = this.upcoming?.settings;
    if (!settings || this.#starting) return;
    const breakpoints = order.uses_current_scenario
      ? this.breakpointsIn(run.setup.scenario)
      : this.#breakpointsAfter(run);
    const request = { ...AS_THE_PARENT, ...order, run: run.id, settings, breakpoints };
    this.#starting = true;
    await this.viewer.fork(request).finally(() => (this.#starting = false));
    this.#opened();
    this.problem = null;
    this.screen = 'compare';
    this.pauses.noteStart();
  }

  /** Sets up a fork from the moment at the cursor. */
  forkHere(): void {
    const lane = this.viewer.lanes[this.cursor.lane];
    const moment = lane?.moments[this.cursor.positionIn(this.cursor.lane)];
    if (this.seat.taken) return;
    if (lane && moment && canForkAt(moment, lane.run)) this.forking = { run: lane.run, moment };
  }

  showDiff(left: string, right: string): void {
    this.diffed = { left, right };
    this.picked = null;
    this.screen = 'diff';
  }

  /** Opens a run's comparison at its turn and its lane, and at the moment with that key. */
  async showRun({ id, comparison, setup }: Run, key?: string): Promise<void> {
    if (comparison !== this.viewer.comparison?.id) await this.open(comparison);
    this.showTurn(setup.turn);
    const lane = this.viewer.lanes.findIndex(({ run }) => run.id === id);
    if (lane >= 0) this.cursor.chooseLane(lane);
    this.cursor.goToEnd();
    const position = this.viewer.lanes[lane]?.moments.findIndex((at) => at.key === key) ?? -1;
    if (position >= 0) this.cursor.goTo(position);
    this.screen = 'compare';
  }

  /** Opens a run where a search has found its words, and goes on looking for them there. */
  async showHit(run: Run, path: StepPath | null): Promise<void> {
    await this.showRun(run);
    const position = path && this.viewer.lanes[this.cursor.lane]?.positionOf(path);
    if (typeof position === 'number') this.cursor.goTo(position);
    if (path) this.viewer.sought = this.shelf.query.words;
  }

  /** Opens a comparison, and makes its lanes those of the next run. */
  async showComparison(id: string): Promise<void> {
    await this.open(id);
    this.restoreLanes();
    this.screen = 'compare';
  }

  /** Shows the whole Library, newest first. */
  showLibrary(): void {
    this.shelf.query.clear();
    this.screen = 'library';
  }

  importFrom(parcels: Promise<Parcel[]>): Promise<void> {
    return this.attempt(async () => this.importer.add(await parcels));
  }

  /** Brings an imported run on screen up to date, since it may have grown. */
  readonly reloadImported = oneAtATime(async () => {
    // A reload would take the place of whatever the user is opening.
    await this.#opening.catch(() => undefined);
    if (this.viewer.comparison?.origin === 'imported' && !this.#starting)
      await reloadInPlace(this.viewer, this.cursor);
  });

  breakpointsIn(scenarioId: string | undefined): Breakpoints {
    return this.#breakpointsOf(this.overview?.scenarios.find(({ id }) => id === scenarioId));
  }

  showTurn(turn: number): void {
    const { viewer, cursor } = this;
    if (turn === viewer.turn || !viewer.turns[turn]) return;
    viewer.turn = turn;
    // The chosen lane stays chosen, so that one design can be followed through the turns.
    cursor.goToEnd();
  }

  /** Shows the scenario's example, unless that would hide a run in progress. */
  async chooseScenario(id: string): Promise<void> {
    const example = this.overview?.examples.find(({ runs }) => runs[0]?.setup.scenario === id);
    this.question.chooseScenario(id);
    if (example?.runs[0]) this.question.copyFrom(example.runs[0].setup);
    this.lineup.enterScenario();
    if (this.viewer.cancellable || this.#starting) return;
    if (example) await (this.#opening = this.viewer.open(example.id));
    else this.viewer.close();
    this.#turnChanged();
  }

  async open(comparison: string): Promise<void> {
    await (this.#opening = this.viewer.open(comparison));
    this.#opened();
  }

  /** Makes the lanes on screen those of the next run. */
  restoreLanes(): void {
    const setups = this.viewer.firstSetups;
    if (setups[0]?.scenario === this.question.scenario?.id) this.lineup.restore(setups);
  }

  /** Opens the newest saved comparison, or else a bundled example. */
  async openNewest(): Promise<void> {
    const example = this.overview?.examples[0];
    try {
      const saved = await this.call({
        command: 'library',
        search: '',
        filter: { ...NO_FILTER, without_trials: true },
        offset: 0,
        limit: 1,
      });
      if (saved.comparisons[0]) await this.open(saved.comparisons[0].id);
    } finally {
      // The example needs no data folder, so it can be shown even if that one is broken.
      if (!this.viewer.comparison && example) await this.open(example.id);
    }
  }

  async saveSettings(settings: Settings): Promise<void> {
    await this.call({ command: 'save_settings', settings });
    await this.refreshOverview();
  }

  async refreshOverview(): Promise<void> {
    const asked = ++this.#overviewsAsked;
    const overview = await this.call({ command: 'overview' });
    // A slow answer must not bring back older settings.
    if (asked < this.#overviewShown) return;
    this.#overviewShown = asked;
    this.overview = overview;
    this.downloads.catchUp(overview.downloads);
  }

  /** For a fork or a follow-up, which has the tools of the run's snapshot. */
  #breakpointsAfter(run: Run | undefined): Breakpoints {
    const then = run && this.viewer.scenarios.of(run)?.info;
    return then ? this.#breakpointsOf(then) : this.breakpointsIn(run?.setup.scenario);
  }

  #breakpointsOf(scenario: ScenarioInfo | undefined): Breakpoints {
    const live = this.overview?.settings.live.on ?? false;
    return this.pauses.breakpointsFor(scenario ? toolNames(scenario, live) : []);
  }

  #start(settings: Settings): Promise<void> {
    const request = this.question.toRequest(settings.lanes.some(({ bot }) => !needsModel(bot)));
    const breakpoints = this.breakpointsIn(request.scenario);
    return this.viewer.start({ ...request, settings, breakpoints });
  }

  #opened(): void {
    this.#turnChanged();
    const [setup] = this.viewer.firstSetups;
    if (setup) this.question.copyFrom(setup);
    this.lineup.enterScenario();
  }

  async #beginTurn(begin: (settings: Settings) => Promise<void>): Promise<void> {
    const settings = this.upcoming?.settings;
    if (!settings || this.#starting || this.viewer.cancellable) return;
    this.#starting = true;
    await this.attempt(async () => {
      await begin(settings);
      this.pauses.noteStart();
      this.#turnChanged();
    });
    this.#starting = false;
  }

  #turnChanged(): void {
    this.cursor.reset();
    this.followUpForm.clear();
  }

  #received(comparison: string): void {
    this.receiver.arrivals.add(comparison);
    this.libraryChanges += 1;
    if (comparison === this.viewer.comparison?.id) this.inBackground(this.reloadImported());
  }

  async #catchUp(): Promise<void> {
    try {
      await this.refreshOverview();
      if (!this.isReadOnly) await this.receiver.catchUp();
      await (this.viewer.comparison ? this.viewer.reload() : this.openNewest());
    } finally {
      this.launched = true;
    }
  }

  #receive(updates: Update[]): void {
    this.viewer.receive(updates);
    for (const update of updates) {
      this.trials.receive(update);
      if (update.type === 'packing') this.packs.receive(update);
      if (update.type === 'download') this.downloads.receive(update.download);
      if (update.type === 'importing') this.importer.receive(update.import);
      if (update.type === 'receiver') this.receiver.receive(update.status);
      if (update.type === 'received') this.#received(update.comparison);
      if (update.type === 'missed') this.libraryChanges += 1;
      if (endsRun(update)) this.runsEnded += 1;
    }
    if (updates.some(outdatesOverview)) this.inBackground(this.refreshOverview());
  }
}

function endsRun(update: Update): boolean {
  return update.type === 'run' && update.run.outcome.status !== 'running';
}

/** A download changes what is on disk, and a run may have downloaded its model. */
function outdatesOverview(update: Update): boolean {
  if (update.type === 'download') return update.download.state.state !== 'going';
  return update.type === 'missed' || endsRun(update);
}
