// The lanes of the next comparison, and the changes that can be made to them.

import type { BotInfo, LaneSettings, ScenarioInfo } from '../api/types';

export const FEWEST_LANES = 2;
export const MOST_LANES = 7;

export function needsModel(bot: string): boolean {
  return bot !== 'program';
}

export function newLane(bot: string): LaneSettings {
  return {
    bot,
    model: null,
    temperature: null,
    seed: null,
    switches: { tool_protocol: null, stop_rule: 'no-tool-call', references: false, tools_off: [] },
    system_prompts: {},
  };
}

/** Keeps the lanes in the order of the spectrum. A second lane of a bot comes after the first. */
export function withLane(
  lanes: LaneSettings[],
  lane: LaneSettings,
  bots: BotInfo[],
): LaneSettings[] {
  if (lanes.length >= MOST_LANES) return lanes;
  const rank = ({ bot }: LaneSettings) => bots.findIndex(({ id }) => id === bot);
  return [...lanes, lane].toSorted((a, b) => rank(a) - rank(b));
}

export function withoutLane(lanes: LaneSettings[], index: number): LaneSettings[] {
  return lanes.length > FEWEST_LANES ? lanes.toSpliced(index, 1) : lanes;
}

/** A lane keeps its settings for every scenario. This is the part that counts in one of them. */
export function inScenario(
  lane: LaneSettings,
  { tools, system_prompts }: ScenarioInfo,
): LaneSettings {
  const tools_off = lane.switches.tools_off.filter((off) => tools.some(({ name }) => name === off));
  const rewritten = Object.entries(lane.system_prompts).filter(([own]) =>
    system_prompts.some(({ id }) => id === own),
  );
  return {
    ...lane,
    switches: { ...lane.switches, tools_off },
    system_prompts: Object.fromEntries(rewritten),
  };
}
