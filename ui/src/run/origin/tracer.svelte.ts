import { createContext } from 'svelte';
import { getViewer } from '../state/context';
import type { Lane } from '../state/lane.svelte';
import type { Moment } from '../story/moments';
import { matchesOf, positionIn, type PlacedMatch } from './matches';
import type { Figure } from './numbers';
import type { Passage } from './passages';

/** How far back every number on screen is looked for. One that is clicked is looked for everywhere. */
const GLANCE = 200;

type Here = { lane: Lane; moment: Moment };

/** The number that the user has asked about, for as long as the cursor stays on its step. */
export class Tracer {
  readonly figure: Figure | null;
  readonly matches: PlacedMatch[];

  #picked = $state.raw<{ run: string; key: string; figure: Figure } | null>(null);
  readonly #viewer = getViewer();

  constructor(cursorAt: () => Partial<Here>) {
    const { lane, moment } = $derived(cursorAt());
    this.figure = $derived(lane && moment ? this.#pickedIn({ lane, moment }) : null);
    this.matches = $derived(
      this.figure && lane && moment ? this.matchesOf(this.figure, { lane, moment }) : [],
    );
    $effect(() => {
      if (!this.figure) this.clear();
    });
  }

  /** A quick look for a number's source. `'further'` if it is in no step near enough for that. */
  glance(figure: Figure, here: Here): Passage | 'further' | null {
    const [match] = this.matchesOf(figure, here, GLANCE);
    return (
      match?.passage ?? (positionIn(here.lane.moments, here.moment) > GLANCE + 1 ? 'further' : null)
    );
  }

  matchesOf(figure: Figure, { lane, moment }: Here, reach?: number): PlacedMatch[] {
    const all = this.#viewer.turns.flat();
    const turnsUpTo = (last: Lane): Lane[] => {
      const before = all.find(({ run }) => run.id === last.run.setup.follows);
      return before ? [...turnsUpTo(before), last] : [last];
    };
    return matchesOf(figure, moment, turnsUpTo(lane), reach);
  }

  isPicked(figure: Figure, here: Here): boolean {
    return this.figure !== null && this.#pickedIn(here)?.text === figure.text;
  }

  toggle(figure: Figure, here: Here): void {
    const picked = { run: here.lane.run.id, key: here.moment.key, figure };
    this.#picked = this.isPicked(figure, here) ? null : picked;
  }

  clear(): void {
    this.#picked = null;
  }

  #pickedIn({ lane, moment }: Here): Figure | null {
    const picked = this.#picked;
    return picked?.run === lane.run.id && picked.key === moment.key ? picked.figure : null;
  }
}

export const [getTracer, setTracer, hasTracer] = createContext<Tracer>();

/** The moment that a text belongs to. Outside one, numbers are plain text. */
export interface Scope extends Here {
  /** A card is one stop for the keyboard, so the numbers on it take only clicks. */
  onCard: boolean;
}

export const [getScope, setScope, hasScope] = createContext<() => Scope>();
