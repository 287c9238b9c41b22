const PLAY_MS = 1400;

/** A position past every step. It stays at the end as a lane grows, and so follows a live run. */
const END = Infinity;

export type View = 'cards' | 'sequence' | 'waterfall' | 'source';
export type TabId = 'readable' | 'context' | 'wire' | 'tokens' | 'raw' | 'json';

/** The one cursor: which lane is chosen, and how far each lane has been stepped. */
export class Cursor {
  together = $state(true);
  playing = $state(false);
  /** How the steps are drawn. It holds from one comparison to the next. */
  view = $state<View>('cards');
  /** The inspector's. */
  tab = $state<TabId>('readable');
  /** Whether “Is this an agent?” is asked of the chosen lane, in place of the view. */
  showsDefinitions = $state(false);
  /** Whether lanes that keep a state show their steps, in place of their results. */
  showsSteps = $state(false);

  /** The lanes that have been chosen, the latest first. Before any is, the last lane stands in. */
  #chosen = $state.raw<number[]>([]);
  #positions = $state.raw<number[]>([]);
  #timer: ReturnType<typeof setInterval> | undefined;
  readonly #laneLengths: () => number[];
  readonly #isPartial: () => boolean;

  /** `isPartial` gives whether the lanes stop short of their ends, since the rest is being read. */
  constructor(laneLengths: () => number[], isPartial = () => false) {
    this.#laneLengths = laneLengths;
    this.#isPartial = isPartial;
  }

  get lane(): number {
    return Math.min(this.#chosen[0] ?? END, this.#laneLengths().length - 1);
  }

  /** How many positions there are to step through. */
  get length(): number {
    const lengths = this.#laneLengths();
    return this.together ? Math.max(0, ...lengths) : (lengths[this.lane] ?? 0);
  }

  get position(): number {
    return Math.min(this.#wanted(this.lane), this.length - 1);
  }

  get atEnd(): boolean {
    return !this.#isPartial() && this.position >= this.length - 1;
  }

  get following(): boolean {
    return this.#wanted(this.lane) === END;
  }

  /** Where a lane stands. A short lane waits at its end while longer ones go on. */
  positionIn(lane: number): number {
    return Math.min(this.#wanted(lane), (this.#laneLengths()[lane] ?? 0) - 1);
  }

  reset(): void {
    this.pause();
    this.showsDefinitions = false;
    this.#chosen = [];
    this.#positions = [];
  }

  chooseLane(lane: number): void {
    if (lane >= this.#laneLengths().length) return;
    this.#chosen = [lane, ...this.#chosen.filter((other) => other !== lane)];
  }

  /** The lanes that stay open where only `most` fit: those chosen lately, and then the last ones. */
  openLanes(most: number): number[] {
    const all = this.#laneLengths().map((_, lane) => lane);
    const unchosen = all.filter((lane) => !this.#chosen.includes(lane)).reverse();
    const wanted = [...this.#chosen, ...unchosen]
      .filter((lane) => lane < all.length)
      .slice(0, most);
    return all.filter((lane) => wanted.includes(lane));
  }

  choose(lane: number, position: number): void {
    this.chooseLane(lane);
    this.goTo(position);
  }

  goTo(position: number): void {
    this.pause();
    this.#place(this.#within(position));
  }

  step(by: number): void {
    if (by > 0 && this.atEnd) this.goToEnd();
    else this.goTo(this.position + by);
  }

  goToEnd(): void {
    this.pause();
    this.#place(END);
  }

  showAs(view: View): void {
    this.view = view;
    this.showsSteps = true;
    this.showsDefinitions = false;
  }

  toggleTogether(): void {
    const here = this.following ? END : this.position;
    this.together = !this.together;
    this.#place(here);
  }

  togglePlay(): void {
    if (this.playing) return this.pause();
    if (this.atEnd) this.#place(0);
    this.playing = true;
    this.#timer = setInterval(() => {
      this.#place(this.position + 1);
      if (this.atEnd) this.goToEnd();
    }, PLAY_MS);
  }

  pause(): void {
    clearInterval(this.#timer);
    this.playing = false;
  }

  #wanted(lane: number): number {
    return this.#positions[lane] ?? END;
  }

  #within(position: number): number {
    return Math.max(0, Math.min(position, this.length - 1));
  }

  #place(position: number): void {
    this.#positions = this.#laneLengths().map((_, lane) =>
      this.together || lane === this.lane ? position : this.#wanted(lane),
    );
  }
}
