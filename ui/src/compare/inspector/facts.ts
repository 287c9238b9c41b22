// The exact figures that the inspector lists under a moment.

import type { LocalModel, Setup, Step, Totals } from '../../api/types';
import { duration, modelName, number } from '../../text/format';

type Facts = Record<string, string | null>;

const PROTOCOLS = { native: 'in the request’s tools field', prompt: 'in the system prompt' };

export function setupFacts(setup: Setup, localModels: LocalModel[]): Facts {
  const local = setup.model.startsWith('local:');
  return {
    Model: modelName(setup.model, localModels),
    'Runs on': local ? 'this computer' : (setup.base_url ?? 'OpenAI’s server'),
    Temperature: String(setup.temperature ?? (local ? 0 : 'the server’s default')),
    Seed: setup.seed === null ? null : String(setup.seed),
    'Pass limit': number(setup.max_passes),
    'Tool data': setup.sample_data ? 'made-up sample data' : null,
  };
}

export function stepFacts({ action, reply, duration_ms, queued_ms, source }: Step): Facts {
  const usage = reply?.usage;
  return {
    Source: source === 'scripted' ? 'scripted beforehand' : null,
    'Messages sent': action.kind === 'model' ? number(action.message_count) : null,
    'Tools offered':
      action.kind === 'model' ? (action.protocol ? PROTOCOLS[action.protocol] : 'none') : null,
    'Tokens in': usage ? number(usage.input_tokens) : null,
    'Of those, read before': usage?.cached_tokens ? number(usage.cached_tokens) : null,
    'Tokens out': usage ? number(usage.output_tokens) : null,
    Time: duration_ms === null || action.kind === 'group' ? null : duration(duration_ms),
    'Waited for its turn': queued_ms >= 1 ? duration(queued_ms) : null,
  };
}

export function totalFacts(totals: Totals): Facts {
  return {
    'Model calls': number(totals.model_calls),
    'Tool calls': number(totals.tool_calls),
    'Tokens in': number(totals.input_tokens),
    'Tokens out': number(totals.output_tokens),
    'Working time': duration(totals.working_ms),
  };
}
