// A streamed reply, cut into its events and thinned to what each one adds.

import type { JsonValue } from '../../../api/types';
import { fieldsOf, parseJson } from '../../../kit/text/json';

/** With fewer events, there is no telling what is merely repeated. */
const FEWEST_TO_THIN = 3;
/** Token probabilities are dozens of fields an event, and have a view of their own. */
const BULKY = 'logprobs';

type Leaf = [path: string, value: string];

/** A line for each server-sent event or line of JSON. `null` if the body is neither. */
export function eventsIn(body: string): string[] | null {
  const payloads = payloadsOf(body);
  if (!payloads) return null;
  const events = payloads.map((payload) => {
    const value = parseJson(payload);
    return value === undefined ? payload : leavesOf(value, '');
  });
  const objects = events.filter((event) => typeof event !== 'string');
  const isRepeated = repeatedIn(objects);
  return events.map((event) => {
    if (typeof event === 'string') return event;
    const own = event.filter((leaf) => event === objects[0] || !isRepeated(leaf));
    return own.map(([path, value]) => `${path.split('.').at(-1)}: ${value}`).join(', ');
  });
}

function payloadsOf(body: string): string[] | null {
  const lines = body.split(/\r?\n/).filter((line) => line.trim());
  const data = lines.filter((line) => line.startsWith('data:'));
  if (data.length > 0) return data.map((line) => line.slice('data:'.length).trim());
  return lines.length > 1 && fieldsOf(parseJson(lines[0] ?? '')) ? lines : null;
}

function leavesOf(value: JsonValue, path: string): Leaf[] {
  if (value === null || value === '') return [];
  if (path.endsWith(BULKY)) return [[path, '…']];
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, path));
  const fields = fieldsOf(value);
  if (!fields) return [[path, JSON.stringify(value)]];
  return fields.flatMap(([name, field]) => leavesOf(field, `${path}.${name}`));
}

/** A field is repeated if it is in several events, and never has another value. */
function repeatedIn(events: Leaf[][]): (leaf: Leaf) => boolean {
  const values = new Map<string, { first: string; times: number; varies: boolean }>();
  for (const [path, value] of events.flat()) {
    const seen = values.get(path) ?? { first: value, times: 0, varies: false };
    values.set(path, {
      ...seen,
      times: seen.times + 1,
      varies: seen.varies || value !== seen.first,
    });
  }
  return ([path]) => {
    const seen = values.get(path);
    return seen !== undefined && !seen.varies && seen.times >= FEWEST_TO_THIN;
  };
}
