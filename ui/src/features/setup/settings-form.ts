import type { LaneSettings, ModelAddress, Settings } from '../../api/types';
import { decimal, optional, whole } from '../../kit/text/typed';
import { addressOf } from '../../run/settings/address';

/** What a lane has of its own. An empty field takes the comparison's value. */
export interface LaneForm extends Omit<LaneSettings, 'temperature' | 'seed'> {
  temperature: string;
  seed: string;
}

/** The settings as they are typed. */
export interface SettingsForm {
  model: ModelAddress;
  temperature: string;
  seed: string;
  maxPasses: string;
  tokenBudget: string;
  memoryTokens: string;
  retries: string;
  timeoutSeconds: string;
  probabilities: boolean;
  lanes: LaneForm[];
}

export function toForm(settings: Settings): SettingsForm {
  const text = (value: number | null) => String(value ?? '');
  return {
    model: addressOf(settings),
    temperature: text(settings.temperature),
    seed: text(settings.seed),
    maxPasses: text(settings.max_passes),
    tokenBudget: text(settings.token_budget),
    memoryTokens: text(settings.memory_tokens),
    retries: text(settings.retries),
    timeoutSeconds: text(settings.timeout_seconds),
    probabilities: settings.probabilities,
    lanes: settings.lanes.map((lane) => ({
      ...lane,
      temperature: text(lane.temperature),
      seed: text(lane.seed),
    })),
  };
}

/** Throws a Problem for what cannot be read. What the form does not hold comes from `before`. */
export function toSettings(form: SettingsForm, before: Settings): Settings {
  return {
    ...before,
    model: form.model.spec,
    base_url: form.model.base_url,
    temperature: optional(decimal, 'temperature', form.temperature),
    seed: optional(whole, 'seed', form.seed),
    max_passes: whole('pass limit', form.maxPasses),
    token_budget: optional(whole, 'token budget', form.tokenBudget),
    memory_tokens: optional(whole, 'size of trimmed memory', form.memoryTokens),
    retries: whole('number of retries', form.retries),
    timeout_seconds: decimal('timeout', form.timeoutSeconds),
    probabilities: form.probabilities,
    lanes: form.lanes.map(toLane),
  };
}

export function hasOwnValues({ model, temperature, seed }: LaneForm): boolean {
  return model !== null || temperature.trim() !== '' || seed.trim() !== '';
}

function toLane(lane: LaneForm): LaneSettings {
  const { bot, temperature, seed } = lane;
  return {
    ...lane,
    temperature: optional(decimal, `${bot} lane’s temperature`, temperature),
    seed: optional(whole, `${bot} lane’s seed`, seed),
  };
}
