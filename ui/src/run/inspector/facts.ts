// The exact figures that the inspector lists under a moment.

import { abilitiesOf } from '../../api/abilities';
import { AIDS } from '../../api/rules';
import type { Run, Setup, Step } from '../../api/types';
import { count, duration, number } from '../../kit/text/format';
import { cost, runCost } from '../../kit/text/money';
import { tokensIn, tokensOut, unaccounted } from '../../kit/text/totals';
import {
  addressOf,
  apiOf,
  APIS,
  isYou,
  modelName,
  placeOf,
  type Directory,
} from '../settings/address';
import { describeDefaultTemperature } from '../settings/temperature';
import { isImported, isImportedStep, isUnanswered, isUntimed } from '../story/imported';
import type { Moment } from '../story/moments';
import { isScripted } from '../story/scripted';
import { describeSource, isMeasured, isReplayed } from '../story/sources';
import { formatTitle } from '../story/trace-formats';
import { trailTitle } from '../story/trail';
import { usageOf } from './context/sizes';

type Facts = Record<string, string | null>;

const PROTOCOLS = { native: 'in the request’s tools field', prompt: 'in the system prompt' };

/** Whether it is neither a script nor the user that plays the model. */
export function hasRealModel(setup: Setup): boolean {
  return !isScripted(setup) && !isYou(setup.model);
}

export function setupFacts(setup: Setup, directory: Directory): Facts {
  const { model, base_url, imported } = setup;
  if (imported) {
    const { format, file, agent } = imported;
    return {
      Format: formatTitle(format),
      File: file,
      Agent: agent,
      'First model': model ?? 'unknown',
    };
  }
  if (model === null) return { Model: 'none' };
  if (isScripted(setup)) return { Model: 'none; its replies are scripted', ...designFacts(setup) };
  if (isYou(model)) return { Model: 'none; you write its replies', ...designFacts(setup) };
  const address = addressOf({ model, base_url });
  const api = apiOf(model);
  return {
    Model: modelName(model, directory),
    'Runs on': address.base_url ?? placeOf(address, directory),
    API: api && APIS[api],
    Temperature: String(setup.temperature ?? describeDefaultTemperature(model)),
    Seed: setup.seed === null ? null : String(setup.seed),
    ...designFacts(setup),
  };
}

function designFacts(setup: Setup): Facts {
  const { switches, live_tools } = setup;
  return {
    'Pass limit': number(setup.max_passes),
    'Token budget': setup.token_budget === null ? null : number(setup.token_budget),
    'Tool protocol': switches.tool_protocol,
    'Stop rule': abilitiesOf(setup.bot).makes_tool_calls ? switches.stop_rule : null,
    'Result references': switches.references ? 'on' : null,
    'Tools off': switches.tools_off.join(', ') || null,
    'Aids off': switches.aids_off.map((aid) => AIDS[aid].title).join(', ') || null,
    'Worked examples': switches.examples === null ? null : switches.examples ? 'on' : 'off',
    'System prompt': Object.keys(setup.system_prompts).length > 0 ? 'rewritten' : null,
    Memory: setup.turn > 0 ? switches.memory : null,
    'Live tools': live_tools.join(', ') || null,
    [live_tools.length > 0 ? 'Any other tool data' : 'Tool data']: setup.sample_data
      ? 'made-up sample data'
      : null,
  };
}

export function placeFacts({ trail }: Moment): Facts {
  return { 'Part of': trail.length > 1 ? trailTitle(trail) : null };
}

export function stepFacts(step: Step, setup: Setup): Facts {
  const { action } = step;
  if (isImportedStep(step)) return importedFacts(step);
  return {
    Source: describeSource(step),
    ...(action.kind === 'model' && {
      'Messages sent': number(action.message_count),
      'Tools offered': action.protocol ? PROTOCOLS[action.protocol] : 'none',
    }),
    ...(action.kind === 'recall' && {
      Memory: action.memory,
      'Room for earlier turns':
        action.room === null ? null : `about ${count(action.room, 'token')}`,
    }),
    ...tokenFacts(step),
    ...(!isScripted(setup) && measuredFacts(step, setup)),
  };
}

/** What a trace does not say is unknown, and never none. */
function importedFacts(step: Step): Facts {
  const { action, duration_ms } = step;
  const works = ['model', 'tool', 'span'].includes(action.kind) && !isUnanswered(step);
  return {
    Source: describeSource(step),
    ...(action.kind === 'model' && {
      Model: step.name,
      'Messages sent': number(action.message_count || null),
      'Tokens in': 'unknown',
      ...tokenFacts(step),
      Cost: cost(step.cost, null),
    }),
    Time: works
      ? isUntimed(step) || duration_ms === null
        ? 'unknown'
        : duration(duration_ms)
      : null,
  };
}

function tokenFacts(step: Step): Facts {
  const usage = usageOf(step);
  if (!usage) return {};
  return {
    'Tokens in': number(usage.input_tokens),
    'Of those, cached': usage.cached_tokens ? number(usage.cached_tokens) : null,
    'Tokens out': number(usage.output_tokens),
  };
}

function measuredFacts(step: Step, { price }: Setup): Facts {
  const { action, duration_ms, queued_ms } = step;
  const works = ['model', 'tool', 'code'].includes(action.kind);
  if (isReplayed(step)) return { 'Time and cost': works ? 'none in this run' : null };
  const ran = works && isMeasured(step) && duration_ms !== null;
  return {
    Cost: ran && action.kind === 'model' && !step.turned_down ? cost(step.cost, price) : null,
    Time: ran ? duration(duration_ms) : null,
    ...(ran && speedFacts(step)),
    [ran ? 'Queued or paused' : 'Waited for you']:
      queued_ms >= 1 && action.kind !== 'group' ? duration(queued_ms) : null,
  };
}

/** Only a local model is timed so. It does not read again what it has cached. */
function speedFacts(step: Step): Facts {
  const [usage, { timing }] = [usageOf(step), step];
  if (!usage || !timing) return {};
  const speed = (tokens: number, ms: number) =>
    tokens > 0 && ms > 0
      ? `${number(Number(((1000 * tokens) / ms).toPrecision(2)))} tokens a second`
      : null;
  return {
    Reading: speed((usage.input_tokens ?? 0) - (usage.cached_tokens ?? 0), timing.reading_ms),
    Writing: speed(usage.output_tokens ?? 0, timing.writing_ms),
  };
}

export function totalFacts({ totals, setup }: Run): Facts {
  const calls = {
    'Model calls': number(totals.model_calls),
    'Tool calls': number(totals.tool_calls),
    'Replayed steps': totals.replayed_steps ? number(totals.replayed_steps) : null,
    'Steps by you': totals.steps_by_you ? number(totals.steps_by_you) : null,
  };
  if (isScripted(setup)) return { ...calls, 'Tokens, time and cost': 'none, since it is scripted' };
  const hasModel = isImported(setup) || setup.model !== null;
  if (!hasRealModel(setup) && !totals.input_tokens) return calls;
  return {
    ...calls,
    'Tokens in': hasModel ? tokensIn(totals) : null,
    'Tokens out': hasModel ? tokensOut(totals) : null,
    [isImported(setup) ? 'Elapsed time' : 'Working time']: totals.untimed
      ? 'unknown'
      : duration(totals.working_ms),
    'Of that, in no step': unaccounted(totals),
    Cost: runCost(totals, setup.price),
  };
}
