import { createContext } from 'svelte';
import { oneAtATime } from '../../api/one-at-a-time';
import type { LessonProgress, LessonShelf, OpenLesson, Spot, Term } from '../../api/types';
import { getCall, getProblems, getRouter } from '../../kit/state/context';
import { getCursor, getNavigator, getViewer } from '../../run/state/context';
import type { Lane } from '../../run/state/lane.svelte';
import { getAudience } from './audience.svelte';
import { Rerun } from './rerun.svelte';
import { positionOf, reachBefore, sceneOf, type Page, type Scene } from './scenes';

const NO_PROGRESS: LessonProgress = { page: 0, answers: [], finished: false };

/** The lessons on the shelf, and the one that is being played. It drives the Compare screen. */
export class Lessons {
  shelf = $state.raw<LessonShelf | null>(null);
  playing = $state.raw<OpenLesson | null>(null);
  /** The number of the page, from 0. */
  index = $state(0);
  /** Whether the page's button has made its change. */
  isChanged = $state(false);

  /** The step that a quiz has pointed at. It stands in for the page's scene. */
  #evidence = $state.raw<Spot | null>(null);
  #opens = 0;
  readonly #call = getCall();
  readonly #problems = getProblems();
  readonly #router = getRouter();
  readonly #viewer = getViewer();
  readonly #cursor = getCursor();
  readonly #navigator = getNavigator();
  readonly #audience = getAudience();
  readonly #rerun = new Rerun();

  get current(): { lesson: string; page: number; title: string } | null {
    const { playing, page } = this;
    return playing && page && { lesson: playing.lesson.id, page: this.index, title: page.title };
  }

  get page(): Page | null {
    return this.playing?.pages[this.index] ?? null;
  }

  get scene(): Scene | null {
    return this.#evidence ?? sceneOf(this.playing?.pages ?? [], this.index, this.isChanged);
  }

  get spot(): Spot | null {
    return this.scene === 'trials' ? null : this.scene;
  }

  /** A mark of the trials opens its run, which then takes their place. */
  get showsTrials(): boolean {
    return this.scene === 'trials' && !this.#viewer.comparison;
  }

  /** Whether a live run, a fork or another screen has taken the place of the page's scene. */
  get hasStrayed(): boolean {
    if (!this.scene) return false;
    return !this.#router.shows('compare') || this.#viewer.comparison?.id !== this.spot?.comparison;
  }

  get showsEvidence(): boolean {
    return this.#evidence !== null;
  }

  /** The choice that was picked on this page. An edit of the lesson may have taken it away. */
  get answer(): number | null {
    const picked = this.#progress.answers[this.index] ?? null;
    return picked !== null && this.page?.quiz?.choices[picked] ? picked : null;
  }

  get awaitsChange(): boolean {
    return Boolean(this.page?.button) && !this.isChanged;
  }

  get isPredicting(): boolean {
    const isOnScreen = this.#viewer.comparison?.id === this.spot?.comparison;
    return this.page?.phase === 'predict' && this.answer === null && isOnScreen;
  }

  /** The lesson's own come first, so that they can replace the glossary's. */
  get terms(): Term[] {
    return [...(this.playing?.terms ?? []), ...(this.shelf?.glossary ?? [])];
  }

  /** How many of a lane's moments the cursor may visit. */
  reachIn(lane: Lane): number {
    const spot = this.isPredicting ? this.spot : null;
    const spotLane = spot && this.#viewer.laneOf(spot.run);
    return spot && spotLane ? reachBefore(spot, spotLane, lane) : lane.moments.length;
  }

  /** Reads the files anew. */
  readonly reloadShelf = oneAtATime(async () => {
    this.shelf = await this.#call({ command: 'lessons' });
  });

  /** After a reset, the page on screen is as if it had just been reached. */
  async reloadAudience(): Promise<void> {
    await this.#audience.load();
    if (!this.playing) return;
    this.isChanged = false;
    this.#evidence = null;
    if (this.#router.shows('compare')) await this.#show();
  }

  /** Without a `page`, it goes on where it was left. Rejects with a Problem. */
  async open(lesson: string, page?: number): Promise<void> {
    const thisOpen = ++this.#opens;
    const [opened] = await Promise.all([
      this.#call({ command: 'open_lesson', lesson }),
      this.shelf ?? this.reloadShelf(),
      // A lesson can be played without its saved progress.
      this.#audience.load().catch(() => undefined),
    ]);
    if (thisOpen !== this.#opens) return;
    this.playing = opened;
    await this.goTo(Math.max(0, Math.min(page ?? this.#progress.page, opened.pages.length - 1)));
  }

  /** Opens it at its first page, with its answers forgotten. A finished one stays finished. */
  async restart(lesson: string): Promise<void> {
    const finished = this.#audience.progressIn(lesson)?.finished ?? false;
    await this.#audience.saveProgress(lesson, { ...NO_PROGRESS, finished });
    await this.open(lesson, 0);
  }

  close(): void {
    this.#opens += 1;
    const wasAtTrials = this.showsTrials;
    this.playing = null;
    this.#evidence = null;
    if (wasAtTrials) this.#problems.inBackground(this.#navigator.openNewest());
  }

  /** Makes the page's change first, if that is still to be made. `false` at the end. */
  async next(): Promise<boolean> {
    if (!this.playing) return false;
    if (this.awaitsChange) await this.change(true);
    else if (this.index + 1 < this.playing.pages.length) await this.goTo(this.index + 1);
    else {
      this.#note({ finished: true });
      return false;
    }
    return true;
  }

  async previous(): Promise<boolean> {
    if (!this.playing || this.index === 0) return false;
    await this.goTo(this.index - 1);
    return true;
  }

  goTo(page: number): Promise<void> {
    this.index = page;
    this.#note({ page });
    return this.change(false);
  }

  change(isMade: boolean): Promise<void> {
    this.isChanged = isMade;
    return this.see(null);
  }

  /** Shows a quiz's evidence, or with `null` the page's own scene. */
  see(spot: Spot | null): Promise<void> {
    this.#evidence = spot;
    return this.#show();
  }

  /** Only the first answer counts. */
  choose(choice: number): void {
    if (this.answer !== null) return;
    // A cursor that has run into the end of its reach would leap to the end of the run.
    if (this.isPredicting) this.#cursor.goTo(this.#cursor.position);
    const answers = this.playing?.pages.map((_, page) =>
      page === this.index ? choice : (this.#progress.answers[page] ?? null),
    );
    this.#note({ answers });
  }

  async runLive(): Promise<void> {
    const spot = await this.#spotOnScreen();
    if (spot) await this.#rerun.live(spot, this.playing?.changes[spot.comparison]);
  }

  async takeSeat(): Promise<void> {
    const spot = await this.#spotOnScreen();
    if (spot) await this.#rerun.inTheSeat(spot);
  }

  get #progress(): LessonProgress {
    return (this.playing && this.#audience.progressIn(this.playing.lesson.id)) ?? NO_PROGRESS;
  }

  #note(news: Partial<LessonProgress>): void {
    if (!this.playing) return;
    const progress = { ...this.#progress, ...news };
    this.#problems.inBackground(this.#audience.saveProgress(this.playing.lesson.id, progress));
  }

  async #spotOnScreen(): Promise<Spot | null> {
    if (this.hasStrayed) await this.#show();
    return this.spot;
  }

  /** However fast the pages are turned, the last one is what stays on screen. */
  readonly #show = oneAtATime(async () => {
    await this.#rerun.abandon();
    const { scene } = this;
    if (scene === 'trials') this.#viewer.close();
    else if (scene) await this.#showSpot(scene);
    if (this.playing) this.#router.show('compare');
  });

  /** Opens a spot's comparison, and sets the turn, the lane, the cursor, the view and the tab. */
  async #showSpot(spot: Spot): Promise<void> {
    await this.#navigator.openWhole(spot.comparison);
    const lane = this.#viewer.laneOf(spot.run);
    // The user has opened something else meanwhile.
    if (!lane) return;
    this.#viewer.turn = lane.run.setup.turn;
    this.#viewer.sought = null;
    this.#cursor.reset();
    this.#cursor.together = true;
    // Where not all lanes fit, those chosen last stay open: the spot's, and its neighbours.
    const distance = (index: number) => Math.abs(index - this.#viewer.lanes.indexOf(lane));
    const farthestFirst = [...this.#viewer.lanes.keys()].sort((a, b) => distance(b) - distance(a));
    for (const index of farthestFirst) this.#cursor.chooseLane(index);
    if (spot.at.kind !== 'end') this.#cursor.goTo(positionOf(spot.at, lane));
    this.#cursor.showAs(spot.view === null || spot.view === 'definitions' ? 'cards' : spot.view);
    this.#cursor.showsDefinitions = spot.view === 'definitions';
    this.#cursor.tab = spot.tab ?? 'readable';
  }
}

export const [getLessons, setLessons] = createContext<Lessons>();
