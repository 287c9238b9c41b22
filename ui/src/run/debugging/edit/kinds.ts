// What can be changed about a step, and when.

import type { Edit, Step } from '../../../api/types';
import { capitalised } from '../../../kit/text/format';

export type EditKind = Edit['kind'];

/** At a pause before or after its effect, or in a fork, where both ends are open. */
export type Occasion = 'before' | 'after' | 'fork';

const INPUTS: EditKind[] = ['messages', 'arguments', 'code'];

const KINDS: Partial<Record<Step['action']['kind'], EditKind[]>> = {
  model: ['messages', 'reply'],
  tool: ['arguments', 'result', 'error'],
  code: ['code', 'result', 'error'],
  ask: ['result'],
};

export function editsOf({ action }: Step, occasion: Occasion): EditKind[] {
  const all = KINDS[action.kind] ?? [];
  if (occasion === 'after') return all.filter((kind) => !INPUTS.includes(kind));
  // Later cells need the variables of this one, so it cannot be skipped.
  return occasion === 'before' && action.kind === 'code' ? ['code'] : all;
}

export function titleOfEdit(kind: EditKind, { action }: Step): string {
  if (kind === 'result' && action.kind === 'ask') return 'Your answer';
  if (kind === 'result' && action.kind === 'code') return 'Output';
  return capitalised(kind);
}

/** What the run will make of it. */
export function effectOfEdit(kind: EditKind, { action }: Step, occasion: Occasion): string {
  const skips = occasion !== 'after' && action.kind === 'tool' ? 'The tool does not run. ' : '';
  switch (kind) {
    case 'messages':
      return 'The model is sent these, and its later calls build on them. The host adds any worked examples and tool instructions as usual.';
    case 'arguments':
      return 'The tool runs with your arguments. The call on the stack stays as it was asked for.';
    case 'code':
      return 'The sandbox runs your code. The reply on the stack stays as it was.';
    case 'reply':
      return `${occasion === 'after' ? '' : 'No model is called. '}The host acts on your reply as if it were the model’s.`;
    case 'result':
      return action.kind === 'ask'
        ? 'The model gets this answer to its question.'
        : `${skips}The run goes on as if this had come back.`;
    case 'error':
      return `${skips}The run goes on as if it had failed with these words.`;
  }
}
