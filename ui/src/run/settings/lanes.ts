// The lanes of the next comparison, and the changes that can be made to them.

import { abilitiesOf } from '../../api/abilities';
import { MOST_LANES, USUAL_SWITCHES } from '../../api/rules';
import type { Aid, Bot, BotInfo, LaneSettings, ScenarioInfo, ToolSpec } from '../../api/types';
import { isSame } from '../../kit/text/same';

export const FEWEST_LANES = 2;

export function newLane(bot: Bot): LaneSettings {
  return {
    bot,
    model: null,
    temperature: null,
    seed: null,
    switches: structuredClone(USUAL_SWITCHES),
    system_prompts: {},
  };
}

/** Whether a lane has no settings of its own. */
export function isNew(lane: LaneSettings): boolean {
  return isSame(lane, newLane(lane.bot));
}

/** A second lane of a bot stays after the first. */
export function inSpectrumOrder(lanes: LaneSettings[], bots: BotInfo[]): LaneSettings[] {
  const rank = ({ bot }: LaneSettings) => bots.findIndex(({ id }) => id === bot);
  return lanes.toSorted((a, b) => rank(a) - rank(b));
}

export function withLane(
  lanes: LaneSettings[],
  lane: LaneSettings,
  bots: BotInfo[],
): LaneSettings[] {
  return lanes.length < MOST_LANES ? inSpectrumOrder([...lanes, lane], bots) : lanes;
}

export function withoutLane(lanes: LaneSettings[], index: number): LaneSettings[] {
  return lanes.length > FEWEST_LANES ? lanes.toSpliced(index, 1) : lanes;
}

/** A lane for each bot: the next of `known` that has it, or else a new one. */
export function lanesOf(bots: Bot[], known: LaneSettings[]): LaneSettings[] {
  return bots.map((bot, index) => {
    const twinsBefore = bots.slice(0, index).filter((other) => other === bot).length;
    return known.filter((lane) => lane.bot === bot)[twinsBefore] ?? newLane(bot);
  });
}

/** The lanes that a scenario can run. If those are too few to compare, it suggests its own. */
export function lanesFor(lanes: LaneSettings[], scenario: ScenarioInfo): LaneSettings[] {
  const possible = lanes.filter(({ bot }) => scenario.bots.includes(bot));
  return possible.length >= FEWEST_LANES ? possible : lanesOf(scenario.suggested_bots, lanes);
}

/** The lanes to save: a scenario's, and as many as still fit of those that it cannot run. */
export function withHidden(
  shown: LaneSettings[],
  saved: LaneSettings[],
  scenario: ScenarioInfo,
  bots: BotInfo[],
): LaneSettings[] {
  const hidden = saved.filter(({ bot }) => !scenario.bots.includes(bot));
  // A lane that is as new is the smaller loss.
  const dearestFirst = hidden.toSorted((a, b) => Number(isNew(a)) - Number(isNew(b)));
  return inSpectrumOrder([...shown, ...dearestFirst].slice(0, MOST_LANES), bots);
}

/** A live tool takes the place of the sample tool that has its name. */
export function toolsOf({ tools, live_tools }: ScenarioInfo, live: boolean): ToolSpec[] {
  const all = live ? [...tools, ...live_tools] : tools;
  return [...new Map(all.map((tool) => [tool.name, tool])).values()];
}

/** Those that the scenario offers and that apply to the bot. */
export function aidsOf(bot: Bot, { aids }: ScenarioInfo): Aid[] {
  return aids.filter((aid) => abilitiesOf(bot).aids.includes(aid));
}

export function hasProgram({ bots }: ScenarioInfo): boolean {
  return bots.some((bot) => abilitiesOf(bot).flow === 'function');
}

/** The names of all that can run as a tool, the program's one function included. */
export function toolNames(scenario: ScenarioInfo, live: boolean): string[] {
  const tools = toolsOf(scenario, live);
  const all = hasProgram(scenario) ? [...tools, scenario.facts] : tools;
  return [...new Set(all.map(({ name }) => name))];
}

/** A lane keeps its settings for every scenario. This is the part that counts in one of them. */
export function inScenario(
  lane: LaneSettings,
  scenario: ScenarioInfo,
  live: boolean,
): LaneSettings {
  const tools = toolsOf(scenario, live);
  const tools_off = tools
    .map(({ name }) => name)
    .filter((name) => lane.switches.tools_off.includes(name));
  const aids_off = aidsOf(lane.bot, scenario).filter((aid) => lane.switches.aids_off.includes(aid));
  const rewritten = Object.entries(lane.system_prompts).filter(([own]) =>
    scenario.system_prompts.some(({ id }) => id === own),
  );
  return {
    ...lane,
    switches: { ...lane.switches, tools_off, aids_off },
    system_prompts: Object.fromEntries(rewritten),
  };
}
