// The exact figures that the inspector lists under a moment.

import type { Price, Run, Setup, Step } from '../../api/types';
import {
  addressOf,
  APIS,
  apiOf,
  isLocal,
  modelName,
  placeOf,
  type Directory,
} from '../../models/address';
import { duration, number } from '../../text/format';
import { cost } from '../../text/money';

type Facts = Record<string, string | null>;

const PROTOCOLS = { native: 'in the request’s tools field', prompt: 'in the system prompt' };

export function setupFacts(setup: Setup, directory: Directory): Facts {
  const { model, base_url, switches } = setup;
  if (model === null) return { Model: 'none' };
  const address = addressOf({ model, base_url });
  const local = isLocal(model);
  const api = apiOf(model);
  return {
    Model: modelName(model, directory),
    'Runs on': address.base_url ?? placeOf(address, directory),
    API: api && APIS[api],
    Temperature: String(setup.temperature ?? (local ? 0 : 'the server’s default')),
    Seed: setup.seed === null ? null : String(setup.seed),
    'Pass limit': number(setup.max_passes),
    'Token budget': setup.token_budget === null ? null : number(setup.token_budget),
    'Tool protocol': switches.tool_protocol,
    'Stop rule': setup.bot === 'agent' ? switches.stop_rule : null,
    'Result references': switches.references ? 'on' : null,
    'Tools off': switches.tools_off.join(', ') || null,
    'System prompt': Object.keys(setup.system_prompts).length > 0 ? 'rewritten' : null,
    'Tool data': setup.sample_data ? 'made-up sample data' : null,
  };
}

export function stepFacts(step: Step, price: Price | null): Facts {
  const { action, reply, duration_ms, queued_ms, source } = step;
  const charged = action.kind === 'model' && duration_ms !== null && !step.turned_down;
  const usage = reply?.usage;
  return {
    Source: source === 'scripted' ? 'scripted beforehand' : null,
    'Messages sent': action.kind === 'model' ? number(action.message_count) : null,
    'Tools offered':
      action.kind === 'model' ? (action.protocol ? PROTOCOLS[action.protocol] : 'none') : null,
    'Tokens in': usage ? number(usage.input_tokens) : null,
    'Of those, cached': usage?.cached_tokens ? number(usage.cached_tokens) : null,
    'Tokens out': usage ? number(usage.output_tokens) : null,
    Cost: charged ? cost(step.cost, price) : null,
    Time:
      duration_ms === null || ['group', 'host', 'ask'].includes(action.kind)
        ? null
        : duration(duration_ms),
    [action.kind === 'ask' ? 'Waited for you' : 'Waited for its turn']:
      queued_ms >= 1 ? duration(queued_ms) : null,
  };
}

export function totalFacts({ totals, setup }: Run): Facts {
  return {
    'Model calls': number(totals.model_calls),
    'Tool calls': number(totals.tool_calls),
    'Tokens in': setup.model && number(totals.input_tokens),
    'Tokens out': setup.model && number(totals.output_tokens),
    'Working time': duration(totals.working_ms),
    Cost: cost(totals.cost, setup.price),
  };
}
