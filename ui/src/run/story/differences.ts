// The words for a comparison whose lanes differ in more than the bot.

import { abilitiesOf } from '../../api/abilities';
import { CHANGE_WORDS, DIFFERENCE_NAMES, USUAL_SWITCHES } from '../../api/rules';
import type { Difference, Run, Setup, StopRule } from '../../api/types';
import { list } from '../../kit/text/format';
import { addressOf, isYou, modelName, placeOf, type Directory } from '../settings/address';
import { defaultTemperature } from '../settings/temperature';
import { isImported } from './imported';

export function nameDifferences(differences: Difference[]): string[] {
  return differences.map((difference) => DIFFERENCE_NAMES[difference]);
}

export function describeDifferences(differences: Difference[]): string {
  const names = nameDifferences(differences);
  return `These lanes differ in ${list(names)} too, not only in design.`;
}

/** A lane's own value of each model setting that differs, and then its switches. */
export function ownValues(
  setup: Setup,
  differences: Difference[],
  directory: Directory,
  usualRule?: StopRule,
): string[] {
  const { model, base_url, seed } = setup;
  if (model === null || isImported(setup)) return [];
  const temperature = setup.temperature ?? defaultTemperature(model);
  const values: Partial<Record<Difference, string>> = isYou(model)
    ? { model: 'you as the model' }
    : {
        model: modelName(model, directory),
        server: `on ${placeOf(addressOf({ model, base_url }), directory)}`,
        temperature: temperature === null ? 'default temperature' : `temperature ${temperature}`,
        seed: seed === null ? 'no seed' : `seed ${seed}`,
      };
  return [
    ...differences.flatMap((difference) => values[difference] ?? []),
    ...changesIn(setup, usualRule),
  ];
}

/** The switches and system prompts that are not at their defaults. The stop rule's is the scenario's. */
export function changesIn(
  { bot, switches, system_prompts }: Pick<Setup, 'bot' | 'switches' | 'system_prompts'>,
  usualRule: StopRule = 'no-tool-call',
): string[] {
  const { tool_protocol, stop_rule, references, tools_off, memory, aids_off, examples } = switches;
  const say = (change: keyof typeof CHANGE_WORDS, value = '') =>
    CHANGE_WORDS[change].split('{}').join(value);
  return [
    tool_protocol && say('tool_protocol', tool_protocol),
    abilitiesOf(bot).makes_tool_calls &&
      (stop_rule ?? usualRule) !== usualRule &&
      say('stop_rule', stop_rule ?? ''),
    references && say('references'),
    ...tools_off.map((tool) => say('tool_off', tool)),
    memory !== USUAL_SWITCHES.memory && say('memory', memory),
    ...aids_off.map((aid) => say('aid_off', aid)),
    examples !== null && say('examples', examples ? 'on' : 'off'),
    Object.keys(system_prompts).length > 0 && say('system_prompt'),
  ].filter((change) => typeof change === 'string');
}

/** The names of the lanes' models, each of them once. */
export function modelNames(runs: Run[], directory: Directory): string[] {
  const names = runs.flatMap(({ setup }) => {
    // A trace has the model's own name, and no spec.
    if (isImported(setup)) return setup.model ?? 'unknown model';
    return setup.model === null ? [] : modelName(setup.model, directory);
  });
  return [...new Set(names)];
}

export function describeModels(names: string[]): string {
  return names.length > 1 ? `${names.length} models` : (names[0] ?? 'no model');
}
