// What lies after the cursor is dimmed. For an audience or a prediction, it is not drawn at all.

import { createContext } from 'svelte';

const [getHiding, setHidesAhead, hasHiding] = createContext<() => boolean>();

export { setHidesAhead };

interface Ahead {
  readonly isHidden: boolean;
  /** Whether something at a position may be shown, with the cursor at another. */
  shows(position: number, cursor: number): boolean;
  /** As many of a lane's moments as may be shown. */
  cut<Item>(items: Item[], cursor: number): Item[];
}

/** To be called while a component starts. Outside the Compare screen, nothing is hidden. */
export function getAhead(): Ahead {
  const isHidden = hasHiding() ? getHiding() : () => false;
  const shows = (position: number, cursor: number) => !isHidden() || position <= cursor;
  return {
    get isHidden() {
      return isHidden();
    },
    shows,
    cut: (items, cursor) => (shows(items.length - 1, cursor) ? items : items.slice(0, cursor + 1)),
  };
}
