// What kind of reply a model step holds.

import type { Reply, Setup } from '../../api/types';
import { fieldsOf, objectIn, parseJson, partsOf } from '../../kit/text/json';
import { isImportedStep } from './imported';
import type { Moment, MomentOf } from './moments';
import type { ModelStep } from './steps';

/** Some calls are known to be forms even where the server takes no schema. */
export function fillsForm(moment: MomentOf<'model'>, { bot }: Setup): boolean {
  const { action, reply } = moment.step;
  if (isImportedStep(moment.step)) return fieldsOf(parseJson(reply?.text ?? '')) !== null;
  if (bot === 'structured' || plansIn(moment)) return true;
  if (action.schema !== null && action.protocol === null) return true;
  const group = moment.trail.at(-1)?.action;
  if (group?.role !== 'stage') return group?.role === 'branch';
  const isFirstStage = moment.trail.length === 1 && group.number === 1;
  return isFirstStage || fieldsOf(parseJson(reply?.text ?? '')) !== null;
}

/** Whether a model call here writes a plan or reviews one. */
export function plansIn({ trail }: Moment): boolean {
  const group = trail.at(-1);
  return group?.action.role === 'phase' && group.name !== 'return';
}

/** Every lane's setup has a stop rule, but only an agent follows it. */
export function usesFlag({ bot, switches }: Setup): boolean {
  return bot === 'agent' && switches.stop_rule === 'done-flag';
}

/** A refusal is addressed to the model, so unlike a fault it has no remedy for the user. */
export function isRefused({ reply, error }: ModelStep): boolean {
  return reply !== null && error !== null && !error.remedy && !error.cause.includes('cancelled');
}

export function hasContent({ text, reasoning, tool_calls, raw }: Reply): boolean {
  return Boolean(text.trim() || reasoning || raw) || tool_calls.length > 0;
}

export function holdsPython({ text }: Reply): boolean {
  return /```\s*(python3?|py)\s*$/im.test(text);
}

/** The status of a closing reply under the done-flag rule. */
export function flagOf({ text }: Reply): 'question' | 'done' | null {
  const status = partsOf(objectIn(text)).get('status');
  return status === 'question' || status === 'done' ? status : null;
}
