// Who wrote how much of a stack. A model counts only the whole, so this goes by length.

import type { Author, Message, ModelCall } from '../../../api/types';
import { withoutImages } from '../../../kit/text/images';

interface Share {
  author: Author;
  /** From 0 to 1. */
  share: number;
}

/** `shares` leaves out an author who wrote nothing. Tool definitions are the host's. */
export function measureStack({ messages, tools }: ModelCall): { length: number; shares: Share[] } {
  const lengths: Record<Author, number> = { host: 0, you: 0, model: 0, tool: 0 };
  for (const tool of tools) lengths.host += JSON.stringify(tool).length;
  for (const message of messages) lengths[message.author] += lengthOf(message);
  const length = Object.values(lengths).reduce((sum, more) => sum + more);
  const shares = Object.entries(lengths)
    .filter(([, own]) => own > 0)
    .map(([author, own]) => ({ author: author as Author, share: own / length }));
  return { length, shares };
}

function lengthOf({ text, tool_calls }: Message): number {
  const calls = tool_calls.map((call) => call.name + JSON.stringify(call.arguments));
  return withoutImages(text).length + calls.join('').length;
}
