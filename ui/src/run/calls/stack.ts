import type { Message, ModelCall } from '../../api/types';
import { count, number } from '../../kit/text/format';
import { byName, parseJson } from '../../kit/text/json';
import type { Delivery } from './delivery';

export interface StackEntry {
  message: Message;
  /** Its place in the stack, from 0. */
  index: number;
  /** Whether the run's previous call did not send it. In a first call, nothing is marked. */
  isNew: boolean;
}

/** A stack in the three parts that it is shown in. */
export function splitStack({ messages, resent }: ModelCall) {
  const entries = messages.map((message, index): StackEntry => ({
    message: readable(message),
    index,
    isNew: !!resent && index >= resent,
  }));
  const real = entries.filter(({ message }) => !message.example);
  return {
    system: real.filter(({ message }) => message.role === 'system'),
    examples: entries.filter(({ message }) => message.example),
    conversation: real.filter(({ message }) => message.role !== 'system'),
  };
}

const VERBS: Partial<Record<Delivery, string>> = { held: 'will send', skipped: 'would have sent' };

/** A trace may hold less than was sent, so this does not say what the model knew. */
export function describeImportedStack({ messages, resent }: ModelCall): string {
  if (messages.length === 0) return 'The trace does not hold the messages of this call.';
  const all = `The trace shows ${count(messages.length, 'message')} for this call`;
  return resent
    ? `${all}: ${number(resent)} sent again, and ${number(messages.length - resent)} new.`
    : `${all}.`;
}

export function describeStack({ messages, resent }: ModelCall, delivery: Delivery): string {
  const sent = VERBS[delivery] ?? 'sent';
  const all = count(messages.length, 'message');
  if (!resent) return `The host ${sent} ${all}. The model knows nothing else about this run.`;
  const fresh = number(messages.length - resent);
  return `The model keeps no memory, so the host ${sent} ${count(resent, 'message')} again, and ${fresh} new.`;
}

/**
 * With the prompt protocol, a model's earlier turn goes back as the JSON that it wrote.
 * This reads it as a thought and a call or an answer. The Wire tab has the exact text.
 */
function readable(message: Message): Message {
  if (message.role !== 'assistant') return message;
  const { thought, tool, arguments: given = {}, answer } = byName(parseJson(message.text));
  if (typeof thought !== 'string') return message;
  if (typeof answer === 'string') return { ...message, reasoning: thought, text: answer };
  if (typeof tool !== 'string') return message;
  return {
    ...message,
    reasoning: thought,
    text: '',
    tool_calls: [{ id: '', name: tool, arguments: given }],
  };
}
