// A show of hands, and how it stands to the definitions.

import type { Ruling, Vote } from '../../../api/types';
import { optional, whole } from '../../../kit/text/typed';

export const SIDES = { yes: 'Yes', no: 'No', unsure: 'Not sure' } satisfies Record<
  keyof Vote,
  string
>;
export const SIDE_IDS = Object.keys(SIDES) as (keyof Vote)[];

/** An empty field is no hands. Throws a Problem. */
export function readVote(typed: Record<keyof Vote, string>): Vote {
  const hands = (side: keyof Vote) =>
    optional(whole, `count of “${SIDES[side]}”`, typed[side]) ?? 0;
  return { yes: hands('yes'), no: hands('no'), unsure: hands('unsure') };
}

export function handsIn({ yes, no, unsure }: Vote): number {
  return yes + no + unsure;
}

/** What the room said, and how many of the definitions side with it. */
export function describeVote(vote: Vote, rulings: Ruling[]): string {
  const [first, second] = SIDE_IDS.toSorted((one, other) => vote[other] - vote[one]);
  if (!first || !second || vote[first] === vote[second]) return 'The room is split.';
  if (first === 'unsure') return 'The room is not sure.';
  const agreeing = rulings.filter(({ holds }) => holds === first).length;
  const verb = agreeing === 1 ? 'agrees' : 'agree';
  return `The room says ${first}, and ${agreeing || 'none'} of the ${rulings.length} definitions ${verb}.`;
}
