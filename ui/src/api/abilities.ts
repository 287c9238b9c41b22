import { ABILITIES } from './rules';
import type { Abilities, Bot } from './types';

export function isBot(name: string): name is Bot {
  return Object.hasOwn(ABILITIES, name);
}

/** An imported run has no bot, and a file may name one that is not here. Both get the fewest. */
export function abilitiesOf(bot: string): Abilities {
  return ABILITIES[isBot(bot) ? bot : 'plain'];
}
