import { callThrough, type Call } from '../api/call';
import { toProblem } from '../api/problem';
import { takingTurns } from '../api/taking-turns';
import type { Overview, Problem, Run, Settings } from '../api/types';
import type { Subject } from '../exporting/subject';
import type { Host, Parcel } from '../host/host';
import { finishImport } from '../importing/finish';
import { Importer } from '../importing/importer.svelte';
import { Lessons } from '../lessons/lessons.svelte';
import { Shelf } from '../library/shelf.svelte';
import { Receiver } from '../receiver/receiver.svelte';
import { Theme } from '../shell/theme.svelte';
import { Toast } from '../shell/toast.svelte';
import { Packs } from '../stage/pack/packs.svelte';
import { Stage } from '../stage/stage.svelte';
import { Talk } from '../stage/talk/talk.svelte';
import { Trials } from '../trials/trials.svelte';
import { Workshop } from '../workshop/workshop.svelte';
import { Cursor } from './cursor.svelte';
import { Downloads } from './downloads.svelte';
import { keepEditor } from './drafts.svelte';
import { FollowUpForm } from './follow-up.svelte';
import type { ForkPoint } from './forks';
import { LateFacts } from './late-facts.svelte';
import { Lineup } from './lineup.svelte';
import { ModelCalls } from './model-calls';
import { Navigator } from './navigator';
import { Pauses } from './pauses.svelte';
import { QuestionForm } from './question.svelte';
import { Runner } from './runner';
import type { Screen } from './screens';
import { Seat } from './seat.svelte';
import { Verdicts } from './verdicts.svelte';
import { Viewer } from './viewer.svelte';

/** What the screens share. */
export class App {
  readonly host: Host;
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
  readonly runner = new Runner(this);
  readonly navigator = new Navigator(this);
  readonly verdicts = new Verdicts(this);
  readonly lateFacts = new LateFacts(this);
  readonly theme = new Theme();
  readonly toast = new Toast();
  readonly downloads = new Downloads();
  readonly question = new QuestionForm(() => this.overview?.scenarios ?? []);
  readonly lineup = new Lineup({
    overview: () => this.overview,
    scenario: () => this.question.scenario,
    changeSettings: (change) => this.changeSettings(change),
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
  showsSetup = $state(false);
  showsKeys = $state(false);
  /** What the export dialog is open for. */
  exporting = $state.raw<Subject | null>(null);
  /** Where the fork that is being set up begins. */
  forking = $state.raw<ForkPoint | null>(null);
  /** The ids of the two runs on the Diff screen. */
  diffed = $state.raw<{ left: string; right: string } | null>(null);
  /** The runs that are ticked in the Library, while two are being picked for a diff. */
  picked = $state.raw<Run[] | null>(null);

  #overviewsAsked = 0;
  #overviewShown = 0;
  readonly #inTurn = takingTurns();

  constructor(host: Host) {
    this.host = host;
    this.call = callThrough(host);
    this.isReadOnly = host.isReadOnly ?? false;
    this.shelf = new Shelf(this.call);
    this.importer = new Importer(this.call, (report) => finishImport(this, report));
    this.receiver = new Receiver(this.call);
    this.viewer = new Viewer(this.call);
    this.modelCalls = new ModelCalls(this.call);
    this.cursor = new Cursor(
      () => this.viewer.lanes.map((lane) => this.lessons.reachIn(lane)),
      () => this.viewer.isPartial,
    );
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

  /** Each conversation has its own, which waits while another is looked at. */
  get followUpForm(): FollowUpForm {
    return keepEditor(`follow-up ${this.viewer.comparison?.id}`, () => new FollowUpForm()).form;
  }

  /** Whether steps, verdicts and scores stay hidden until they are reached. */
  get hidesAhead(): boolean {
    return this.stage.isOn || this.lessons.isPredicting;
  }

  /** Without any parcel, nothing was tried, and so the problem on screen stays. */
  importFrom(parcels: Promise<Parcel[]>): void {
    const add = async (found: Parcel[]) => {
      if (found.length > 0) await this.attempt(() => this.importer.add(found));
    };
    this.inBackground(parcels.then(add));
  }

  /** Changes take turns, so that each builds on the one before and cannot undo it. */
  changeSettings(change: (overview: Overview) => Settings): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.overview) return;
      await this.call({ command: 'save_settings', settings: change(this.overview) });
      await this.refreshOverview();
    });
  }

  async refreshOverview(): Promise<void> {
    const asked = ++this.#overviewsAsked;
    const { heard } = this.downloads;
    const overview = await this.call({ command: 'overview' });
    // A slow answer must not bring back older settings.
    if (asked < this.#overviewShown) return;
    this.#overviewShown = asked;
    this.overview = overview;
    this.downloads.catchUp(overview.downloads, heard);
  }
}
