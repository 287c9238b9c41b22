import type { Decision, JsonValue } from '../../../api/types';
import { isSame } from '../../../kit/text/same';

/** An edit costs the run its verdict, so arguments that were left alone are simply allowed. */
export function decisionFor(given: JsonValue, edited: JsonValue): Decision {
  return isSame(given, edited) ? { decision: 'allow' } : { decision: 'edit', arguments: edited };
}
