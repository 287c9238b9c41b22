// Turns the runs of a comparison back into lanes, so that it can be run again.

import { abilitiesOf, isBot } from '../../api/abilities';
import type { Bot, LaneSettings, ScenarioInfo, Setup } from '../../api/types';
import { addressOf } from '../settings/address';
import { lanesOf, newLane, toolsOf } from '../settings/lanes';
import { isImported } from '../story/imported';

/**
 * A model, temperature or seed that all lanes shared is left to the present setup, so that the same
 * lanes can be tried on another model. What the `saved` lanes hold for other scenarios is kept.
 */
export function restoredLanes(
  setups: Setup[],
  saved: LaneSettings[],
  scenario: ScenarioInfo,
): LaneSettings[] {
  const withModel = setups.filter(({ model }) => model !== null);
  const varies = (key: keyof Setup) => new Set(withModel.map((setup) => setup[key])).size > 1;
  // A file from a stranger must not decide where the next prompt, or a key, is sent.
  const mayChooseModels = !setups.some((setup) => setup.from_file || isImported(setup));
  const known = setups.filter((setup): setup is Setup & { bot: Bot } => isBot(setup.bot));
  const bases = lanesOf(
    known.map(({ bot }) => bot),
    saved,
  );
  const tools = toolsOf(scenario, true).map(({ name }) => name);
  const prompts = scenario.system_prompts.map(({ id }) => id);

  return known.map(
    ({ bot, model, base_url, temperature, seed, switches, system_prompts }, index) => {
      const base = bases[index] ?? newLane(bot);
      const otherTools = base.switches.tools_off.filter((name) => !tools.includes(name));
      const otherAids = base.switches.aids_off.filter((aid) => !scenario.aids.includes(aid));
      const otherPrompts = Object.entries(base.system_prompts).filter(
        ([id]) => !prompts.includes(id),
      );
      const hasOwnRule =
        abilitiesOf(bot).makes_tool_calls && switches.stop_rule !== scenario.stop_rule;
      const hasOwnModel =
        mayChooseModels && model !== null && (varies('model') || varies('base_url'));
      return {
        bot,
        model: hasOwnModel ? addressOf({ model, base_url }) : null,
        temperature: varies('temperature') ? temperature : null,
        seed: varies('seed') ? seed : null,
        switches: {
          ...switches,
          stop_rule: hasOwnRule ? switches.stop_rule : null,
          tools_off: [...otherTools, ...switches.tools_off],
          aids_off: [...new Set([...otherAids, ...switches.aids_off])],
        },
        system_prompts: { ...Object.fromEntries(otherPrompts), ...system_prompts },
      };
    },
  );
}
