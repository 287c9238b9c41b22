// The words for a comparison whose lanes differ in more than the bot.

import type { Difference, LaneSettings, Run, Setup } from '../api/types';
import { addressOf, isLocal, modelName, placeOf, type Directory } from '../models/address';
import { list } from '../text/format';

const NAMES: Record<Difference, string> = {
  model: 'model',
  server: 'server',
  temperature: 'temperature',
  seed: 'seed',
  'system-prompt': 'system prompt',
  'tool-protocol': 'tool protocol',
  'stop-rule': 'stop rule',
  references: 'result references',
  tools: 'tools',
};

export function describeDifferences(differences: Difference[]): string {
  const names = differences.map((difference) => NAMES[difference]);
  return `These lanes differ in ${list(names)} too, not only in design.`;
}

/** A lane's own value of each model setting that differs, and then its switches. */
export function ownValues(setup: Setup, differences: Difference[], directory: Directory): string[] {
  const { model, base_url, seed } = setup;
  if (model === null) return [];
  const temperature = setup.temperature ?? (isLocal(model) ? 0 : null);
  const values: Partial<Record<Difference, string>> = {
    model: modelName(model, directory),
    server: `on ${placeOf(addressOf({ model, base_url }), directory)}`,
    temperature: temperature === null ? 'default temperature' : `temperature ${temperature}`,
    seed: seed === null ? 'no seed' : `seed ${seed}`,
  };
  return [...differences.flatMap((difference) => values[difference] ?? []), ...changesIn(setup)];
}

/** The switches and system prompts that are not at their defaults. */
export function changesIn({
  switches,
  system_prompts,
}: Pick<LaneSettings, 'switches' | 'system_prompts'>): string[] {
  const { tool_protocol, stop_rule, references, tools_off } = switches;
  return [
    tool_protocol && `${tool_protocol} protocol`,
    stop_rule !== 'no-tool-call' && `stops by ${stop_rule}`,
    references && 'references',
    ...tools_off.map((tool) => `no ${tool}`),
    Object.keys(system_prompts).length > 0 && 'own system prompt',
  ].filter((change) => typeof change === 'string');
}

/** The names of the lanes' models, each of them once. */
export function modelNames(runs: Run[], directory: Directory): string[] {
  const specs = runs.flatMap(({ setup }) => setup.model ?? []);
  return [...new Set(specs.map((spec) => modelName(spec, directory)))];
}

export function describeModels(names: string[]): string {
  return names.length > 1 ? `${names.length} models` : (names[0] ?? 'no model');
}
