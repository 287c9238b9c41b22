// What a run used. Where some calls left a count out, the others still give a least amount.

import type { Totals } from '../../api/types';
import { duration, number } from './format';

function tokens(all: number | null, known: number | null): string {
  return all === null && known ? `at least ${number(known)}` : number(all);
}

export function tokensIn({ input_tokens, known_input_tokens }: Totals): string {
  return tokens(input_tokens, known_input_tokens);
}

export function tokensOut({ output_tokens, known_output_tokens }: Totals): string {
  return tokens(output_tokens, known_output_tokens);
}

export function knownTokens(totals: Totals): number {
  const input = totals.input_tokens ?? totals.known_input_tokens ?? 0;
  return input + (totals.output_tokens ?? totals.known_output_tokens ?? 0);
}

export function tokensTogether(totals: Totals): string {
  const isWhole = totals.input_tokens !== null && totals.output_tokens !== null;
  return tokens(isWhole ? knownTokens(totals) : null, knownTokens(totals));
}

/** The part of a trace's time that no step covers. `null` if there is none to speak of. */
export function unaccounted({ unaccounted_ms, untimed }: Totals): string | null {
  return unaccounted_ms >= 1 && !untimed ? duration(unaccounted_ms) : null;
}
