// What kind of reply a model step holds.

import { abilitiesOf } from '../../api/abilities';
import type { JsonValue, Reply, Run, Setup } from '../../api/types';
import { fieldsOf, objectIn, parseJson, partsOf } from '../../kit/text/json';
import { isImportedStep } from './imported';
import type { Moment } from './moments';
import type { ModelStep } from './steps';

/** A trace does not say whether a form was asked for, so there the reply has to show it. */
export function fillsForm(step: ModelStep): boolean {
  if (!isImportedStep(step)) return step.action.form !== null;
  return fieldsOf(parseJson(step.reply?.text ?? '')) !== null;
}

/** Whether a model call here writes a plan or reviews one. */
export function plansIn({ trail }: Moment): boolean {
  const group = trail.at(-1);
  return group?.action.role === 'phase' && group.name !== 'return';
}

/** Every lane's setup has a stop rule, but only an agent follows it. */
export function usesFlag({ bot, switches }: Setup): boolean {
  return abilitiesOf(bot).makes_tool_calls && switches.stop_rule === 'done-flag';
}

/** A run's answer as values, if its bot answers with a form. */
export function formIn({ setup, outcome: { answer } }: Run): JsonValue | undefined {
  return abilitiesOf(setup.bot).answers_with_form && answer ? parseJson(answer) : undefined;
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
