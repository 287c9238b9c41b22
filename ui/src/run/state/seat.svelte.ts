import { isYou } from '../settings/address';
import { is, type ModelStep } from '../story/steps';
import type { Paused } from '../story/waiting';
import { getViewer } from './context';
import type { Lane } from './lane.svelte';

/** A model call that waits for the user's reply. */
export interface Request extends Paused {
  step: ModelStep;
  lane: Lane;
  /** The lane's place among the lanes. */
  index: number;
}

/** The model's seat. While the user is in it, the window shows only what a model would be sent. */
export class Seat {
  /** The latest run of the comparison whose seat the user has stepped out of. */
  #leftAt = $state<string | undefined>();
  readonly #viewer = getViewer();

  /** Oldest first. Lanes, voters and tasks can all wait at once. */
  get requests(): Request[] {
    const ofLane = (lane: Lane, index: number) =>
      lane.seats.flatMap(({ step, ...place }) =>
        is(step, 'model') ? { ...place, step, lane, index } : [],
      );
    return this.#viewer.latest
      .flatMap(ofLane)
      .toSorted((a, b) => a.step.started_at - b.step.started_at);
  }

  /** It is taken before the first call and between two, so that the lanes never flash up. */
  get taken(): boolean {
    const { cancellable, latest } = this.#viewer;
    return cancellable && this.#leftAt !== latest[0]?.run.id && latest.some(isYours);
  }

  /** Whether the user is kept from seeing a lane, and what it asks or is paused at. */
  hides(lane: Lane): boolean {
    return this.taken && !isYours(lane);
  }

  stepOut(): void {
    this.#leftAt = this.#viewer.latest[0]?.run.id;
  }

  take(): void {
    this.#leftAt = undefined;
  }
}

function isYours({ running, run, seats }: Lane): boolean {
  return seats.length > 0 || (running && isYou(run.setup.model));
}
