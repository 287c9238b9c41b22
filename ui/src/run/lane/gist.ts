import type { Run, StopReason } from '../../api/types';
import { clipped, count } from '../../kit/text/format';
import { inline, isShort } from '../../kit/text/json';
import type { Moment } from '../story/moments';
import { isForm } from '../story/words/user';

/** More than fits on a line. */
const LONGEST = 300;

const ENDINGS: Partial<Record<StopReason, string>> = {
  'no-tool-call': 'no tool call',
  'no-code': 'no code',
  'finish-tool': 'finish tool',
  'done-flag': 'done flag',
  'plan-done': 'plan done',
  'no-form': 'no form',
  unanswered: 'unanswered',
  'retry-limit': 'retry limit',
  'last-step': 'last step',
  'reply-cut-off': 'cut off',
};

/** What fits beside a card's label. It keeps a whole run on one screen. */
export function gistOf(moment: Moment, { setup, outcome }: Run): string | undefined {
  if (moment.kind === 'prompt') return isForm(setup) ? undefined : clipped(setup.prompt, LONGEST);
  if (moment.kind === 'span') return clipped(moment.step.name, LONGEST);
  if (moment.kind === 'plan' && moment.revision.first)
    return count(moment.step.action.tasks.length, 'task');
  if (moment.kind === 'tool' && isShort(moment.step.result)) return inline(moment.step.result);
  if (moment.kind !== 'end' || !outcome.stop_reason) return undefined;
  if (outcome.stop_reason === 'token-budget') return count(setup.token_budget ?? 0, 'token');
  return outcome.stop_reason === 'pass-limit'
    ? count(setup.max_passes, 'call')
    : ENDINGS[outcome.stop_reason];
}
