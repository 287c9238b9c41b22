// Reads the lines of an exchange as JSON-RPC: what each message is, and which request it answers.

import type { JsonValue, McpLine, McpLineKind } from '../../api/types';
import { partsOf } from '../../kit/text/json';
import { parseWithoutBase64, withoutBase64 } from './binary';

export interface Entry {
  kind: McpLineKind;
  /** A request's or a notification's own, or that of the request that a response answers. */
  method: string | null;
  id: string | null;
  /** `null` for what is no whole message. */
  role: 'request' | 'notification' | 'result' | 'error' | 'tool error' | null;
  /** `undefined` if it is not JSON. */
  json: JsonValue | undefined;
  text: string;
  bytesLeftOut: number;
}

export function isMessage({ kind }: Pick<Entry, 'kind'>): boolean {
  return kind === 'sent' || kind === 'received';
}

/** One for each message, and one for each stretch of other output. */
export function entriesOf(lines: McpLine[]): Entry[] {
  const entries: Entry[] = [];
  for (const line of lines) {
    const entry = read(line, entries);
    const last = entries.at(-1);
    if (isMessage(entry) || last?.kind !== entry.kind) {
      entries.push(entry);
    } else {
      last.text += `\n${entry.text}`;
      last.bytesLeftOut += entry.bytesLeftOut;
    }
  }
  return entries;
}

function read({ kind, text, bytes_left_out }: McpLine, earlier: Entry[]): Entry {
  const json = isMessage({ kind }) ? parseWithoutBase64(text) : undefined;
  const message = partsOf(json);
  const id = message.has('id') ? JSON.stringify(message.get('id')) : null;
  const method = message.get('method');
  // Each side numbers its own requests, so an id alone does not say which one is answered.
  const asked = earlier.findLast(
    (other) => other.role === 'request' && other.id === id && other.kind !== kind,
  );
  return {
    kind,
    method: typeof method === 'string' ? method : (asked?.method ?? null),
    id,
    role: roleOf(message),
    json,
    text: withoutBase64(text),
    bytesLeftOut: bytes_left_out,
  };
}

function roleOf(message: Map<string, JsonValue>): Entry['role'] {
  if (message.has('method')) return message.has('id') ? 'request' : 'notification';
  if (message.has('error')) return 'error';
  if (!message.has('result')) return null;
  return partsOf(message.get('result')).get('isError') === true ? 'tool error' : 'result';
}
