// A step's input and output as text, so that two can be held against each other line by line.

import type { JsonValue, ModelCall, Reply, Step } from '../../api/types';
import { withoutImages } from '../../kit/text/images';
import { callLine } from '../../kit/text/json';
import { ROLES } from '../../run/story/roles';

const LONGEST_BRIEF = 200;

const written = (value: JsonValue) =>
  withoutImages(typeof value === 'string' ? value : JSON.stringify(value, null, 2));

/** The calls' ids are random, and left out. */
function said({ reasoning, text, tool_calls }: Pick<Reply, 'reasoning' | 'text' | 'tool_calls'>) {
  const calls = tool_calls.map(({ name, arguments: given }) => `${name}(${written(given)})`);
  return [reasoning && `Thinks: ${reasoning}`, withoutImages(text), ...calls]
    .filter(Boolean)
    .join('\n');
}

/** A model's step needs its `call`. */
export function inputOf({ action }: Step, call: ModelCall | null): string {
  if (call) {
    const tools = call.tools.map(
      ({ name, description }) => `[Tool offered] ${name}: ${description}`,
    );
    const form = call.form === null ? [] : [`[Form] ${written(call.form)}`];
    const stack = (call.stack ?? call.messages).map(
      (message) => `[${ROLES[message.role].label}] ${said(message)}`,
    );
    return [...tools, ...form, ...stack].join('\n');
  }
  if ('arguments' in action) return written(action.arguments);
  if ('source' in action) return action.source;
  if ('question' in action) return action.question;
  return 'text' in action ? action.text : JSON.stringify(action, null, 2);
}

/** What came of a step, to fit on one line. */
export function briefOf(step: Step): string {
  const calls = step.reply?.tool_calls.map(({ name, arguments: given }) => callLine(name, given));
  const words = 'text' in step.action ? step.action.text : step.reply?.text;
  return withoutImages(calls?.join(', ') || words || outputOf(step)).slice(0, LONGEST_BRIEF);
}

export function outputOf({ reply, result, error, changes }: Step): string {
  const files = changes.map(({ path, after }) => `[${path}]\n${after ?? 'deleted'}`);
  return [
    reply && said(reply),
    result !== null && written(result),
    error && `Error: ${error.cause}`,
    ...files,
  ]
    .filter(Boolean)
    .join('\n');
}
