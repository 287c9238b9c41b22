import type { Problem, Settings } from '../api/types';

/** The choice in the picker that stands for any OpenAI-compatible server. */
export const SERVER = 'openai:';

const LARGEST_WHOLE_NUMBER = 2 ** 32 - 1;

/** The settings as they are typed. */
export interface SettingsForm {
  /** A local model's spec, or `SERVER`. */
  choice: string;
  serverModel: string;
  baseUrl: string;
  temperature: string;
  seed: string;
  maxPasses: string;
  retries: string;
  timeoutSeconds: string;
}

export function toForm(settings: Settings): SettingsForm {
  const onServer = settings.model.startsWith(SERVER);
  return {
    choice: onServer ? SERVER : settings.model,
    serverModel: onServer ? settings.model.slice(SERVER.length) : '',
    baseUrl: settings.base_url ?? '',
    temperature: String(settings.temperature ?? ''),
    seed: String(settings.seed ?? ''),
    maxPasses: String(settings.max_passes),
    retries: String(settings.retries),
    timeoutSeconds: String(settings.timeout_seconds),
  };
}

/** Throws a Problem for what cannot be read. Whether a value is in range is for the engine to say. */
export function toSettings(form: SettingsForm): Settings {
  const serverModel = form.serverModel.trim();
  if (form.choice === SERVER && !serverModel) {
    refuse('The model has no name.', 'Type the name that the server knows it by.');
  }
  return {
    model: form.choice === SERVER ? SERVER + serverModel : form.choice,
    base_url: form.baseUrl.trim() || null,
    temperature: form.temperature.trim() ? decimal('temperature', form.temperature) : null,
    seed: form.seed.trim() ? whole('seed', form.seed) : null,
    max_passes: whole('pass limit', form.maxPasses),
    retries: whole('number of retries', form.retries),
    timeout_seconds: decimal('timeout', form.timeoutSeconds),
  };
}

function decimal(name: string, text: string): number {
  const value = text.trim() ? Number(text) : NaN;
  if (!Number.isFinite(value)) refuse(`The ${name} is not a number.`, 'Type one such as 1 or 0.5.');
  return value;
}

function whole(name: string, text: string): number {
  if (!/^\d+$/.test(text.trim())) refuse(`The ${name} is not a whole number.`, 'Use digits only.');
  if (Number(text) > LARGEST_WHOLE_NUMBER)
    refuse(`The ${name} is too large.`, 'Choose a smaller one.');
  return Number(text);
}

function refuse(cause: string, remedy: string): never {
  throw { cause, remedy } satisfies Problem;
}
