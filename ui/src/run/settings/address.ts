// A model's address is its spec, `api:name` or `local:name`, and the base URL of its server.

import type { Api, ModelAddress, Overview, Provider } from '../../api/types';

export type Directory = Pick<Overview, 'providers' | 'local_models'>;

export const APIS: Record<Api, string> = {
  openai: 'OpenAI Chat Completions',
  'openai-responses': 'OpenAI Responses',
  anthropic: 'Anthropic Messages',
  gemini: 'Gemini',
  ollama: 'Ollama',
};

/** Stands in for a model: the user reads each request, and writes the reply. */
export const YOU: ModelAddress = { spec: 'you', base_url: null };

export function isYou(spec: string | null): boolean {
  return spec === YOU.spec;
}

/** The model of a run's setup, or of the settings. */
export function addressOf(owner: { model: string; base_url: string | null }): ModelAddress {
  const hasNoServer = isLocal(owner.model) || isYou(owner.model);
  return { spec: owner.model, base_url: hasNoServer ? null : owner.base_url };
}

export function isLocal(spec: string): boolean {
  return spec.startsWith('local:');
}

/** Equal for two addresses of the same model. */
export function idOf({ spec, base_url }: ModelAddress): string {
  return JSON.stringify([spec, base_url]);
}

export function distinct(addresses: ModelAddress[]): ModelAddress[] {
  return [...new Map(addresses.map((address) => [idOf(address), address])).values()];
}

/** `null` for a local model. */
export function apiOf(spec: string): Api | null {
  return (Object.keys(APIS) as Api[]).find((api) => spec.startsWith(`${api}:`)) ?? null;
}

/** What follows the first colon. A name may have more of them, as in `ollama:qwen3:8b`. */
export function bareName(spec: string): string {
  return spec.slice(spec.indexOf(':') + 1);
}

export function modelName(spec: string, { local_models }: Directory): string {
  if (isYou(spec)) return 'You as the model';
  if (!isLocal(spec)) return bareName(spec);
  const title = local_models.find((model) => model.spec === spec)?.title;
  return title ?? bareName(spec).replace(/^.*[/\\:]/, '');
}

/** An address without a base URL means the server of whoever made the API. */
export function baseUrlOf({ spec, base_url }: ModelAddress, providers: Provider[]): string | null {
  const maker = apiOf(spec)?.replace('-responses', '');
  if (!maker) return null;
  return base_url ?? providers.find(({ id }) => id === maker)?.base_url ?? null;
}

export function hostOf(url: string): string {
  try {
    return new URL(url).host || url;
  } catch {
    return url;
  }
}

/** Where a model runs, in a word or two. */
export function placeOf(address: ModelAddress, { providers }: Directory): string {
  if (isLocal(address.spec) || isYou(address.spec)) return 'this computer';
  const url = baseUrlOf(address, providers) ?? 'an unknown server';
  return providers.find(({ base_url }) => base_url === url)?.title ?? hostOf(url);
}
