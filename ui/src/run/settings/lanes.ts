// The lanes of the next comparison, and the changes that can be made to them.

import type { BotInfo, LaneSettings, ScenarioInfo, ToolSpec } from '../../api/types';

export const FEWEST_LANES = 2;
export const MOST_LANES = 7;

export function needsModel(bot: string): boolean {
  return bot !== 'program';
}

/** Whether the model chooses among the tools, so that one can be kept from it. */
export function choosesTools(bot: string): boolean {
  return ['agent', 'code', 'planner'].includes(bot);
}

export function newLane(bot: string): LaneSettings {
  return {
    bot,
    model: null,
    temperature: null,
    seed: null,
    switches: {
      tool_protocol: null,
      stop_rule: null,
      references: false,
      tools_off: [],
      memory: 'full',
    },
    system_prompts: {},
  };
}

/** Whether a lane has no settings of its own. */
export function isNew({
  model,
  temperature,
  seed,
  switches,
  system_prompts,
}: LaneSettings): boolean {
  const { tool_protocol, stop_rule, references, tools_off, memory } = switches;
  return (
    [model, temperature, seed, tool_protocol, stop_rule].every((value) => value === null) &&
    !references &&
    memory === 'full' &&
    tools_off.length + Object.keys(system_prompts).length === 0
  );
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
export function lanesOf(bots: string[], known: LaneSettings[]): LaneSettings[] {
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

/** The names of all that can run as a tool, the program's one function included. */
export function toolNames(scenario: ScenarioInfo, live: boolean): string[] {
  const tools = toolsOf(scenario, live);
  const all = scenario.bots.includes('program') ? [...tools, scenario.facts] : tools;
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
  const rewritten = Object.entries(lane.system_prompts).filter(([own]) =>
    scenario.system_prompts.some(({ id }) => id === own),
  );
  return {
    ...lane,
    switches: { ...lane.switches, tools_off },
    system_prompts: Object.fromEntries(rewritten),
  };
}
