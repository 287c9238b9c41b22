import { abilitiesOf } from '../../../api/abilities';
import type { JsonValue, ModelCall, Setup } from '../../../api/types';
import { usesFlag } from '../../story/replies';
import type { Offer } from './reply-draft.svelte';

/** The done-flag rule asks for this in the system prompt, and not by a schema. */
const FLAG: JsonValue = {
  type: 'object',
  properties: {
    status: { type: 'string', enum: ['question', 'done'] },
    message: { type: 'string' },
  },
  required: ['status', 'message'],
};

export function offerOf({ tools, form }: ModelCall, setup: Setup): Offer {
  return {
    tools,
    form: form ?? (usesFlag(setup) ? FLAG : null),
    runsCode: abilitiesOf(setup.bot).writes_code,
  };
}
