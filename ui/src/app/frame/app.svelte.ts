import { callThrough, type Call } from '../../api/call';
import type { Host, Parcel } from '../../api/host';
import { toProblem } from '../../api/problem';
import { takingTurns } from '../../api/taking-turns';
import type { Overview, Problem, Run, Settings } from '../../api/types';
import type { Subject } from '../../features/exporting/subject';
import { finishImport } from '../../features/importing/finish';
import { Importer } from '../../features/importing/importer.svelte';
import { Lessons } from '../../features/lessons/lessons.svelte';
import { Shelf } from '../../features/library/shelf.svelte';
import { Packs } from '../../features/packs/packs.svelte';
import { Stage } from '../../features/presenting/stage.svelte';
import { Talk } from '../../features/talk/talk.svelte';
import { Trials } from '../../features/trials/state/trials.svelte';
import { Downloads } from '../../kit/state/downloads.svelte';
import { keepEditor } from '../../kit/state/drafts.svelte';
import { Toast } from '../../kit/state/toast.svelte';
import { Cursor } from '../../run/state/cursor.svelte';
import { FollowUpForm } from '../../run/state/follow-up.svelte';
import type { ForkPoint } from '../../run/state/forks';
import { Lineup } from '../../run/state/lineup.svelte';
import { ModelCalls } from '../../run/state/model-calls';
import { Navigator } from '../../run/state/navigator';
import { Pauses } from '../../run/state/pauses.svelte';
import { QuestionForm } from '../../run/state/question.svelte';
import { Runner } from '../../run/state/runner';
import { Seat } from '../../run/state/seat.svelte';
import { Verdicts } from '../../run/state/verdicts.svelte';
import { Viewer } from '../../run/state/viewer.svelte';
import { LateFacts } from '../../screens/compare/ask/late-facts.svelte';
import { Receiver } from '../../screens/receiver/receiver.svelte';
import { Workshop } from '../../screens/workshop/state/workshop.svelte';
import type { Screen } from '../window/screens';
import { Theme } from './theme.svelte';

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
