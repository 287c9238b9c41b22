// Binary is never drawn as text, so a few words take the place of base64.

import type { JsonValue } from '../../api/types';
import { count } from '../../kit/text/format';

/** No word, id or path is this long. */
const LONG_RUN = /[A-Za-z0-9+/]{256,}={0,2}/g;

function standIn(base64: string): string {
  return `[base64, ${count(Math.floor((base64.replace(/={1,2}$/, '').length * 3) / 4), 'byte')}]`;
}

export function withoutBase64(text: string): string {
  return text.replace(LONG_RUN, standIn);
}

/** `undefined` if the text is not JSON. */
export function parseWithoutBase64(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text, revive) as JsonValue;
  } catch {
    return undefined;
  }
}

/** MCP has binary in the `data` of an image or a sound, and in the `blob` of a resource. */
function revive(this: object, key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const isBinary = (key === 'data' && 'mimeType' in this) || (key === 'blob' && 'uri' in this);
  return isBinary ? standIn(value) : withoutBase64(value);
}
