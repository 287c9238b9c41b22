// What kind of reply a model step holds.

import type { Reply, Setup } from '../api/types';
import { fieldsOf, parseJson } from '../text/json';
import type { GroupStep, ModelStep } from './moments';

/** A structured call and a workflow's first stage are forms, even where the server takes no schema. */
export function fillsForm({ action }: ModelStep, group: GroupStep | null, { bot }: Setup): boolean {
  const inFirstStage = group?.action.role === 'stage' && group.action.number === 1;
  return (
    bot === 'structured' || inFirstStage || (action.schema !== null && action.protocol === null)
  );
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

/** The status of a closing reply under the done-flag rule. Like the host, it looks past a code fence. */
export function flagOf({ text }: Reply): 'question' | 'done' | null {
  const object = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  const status = new Map(fieldsOf(parseJson(object))).get('status');
  return status === 'question' || status === 'done' ? status : null;
}
