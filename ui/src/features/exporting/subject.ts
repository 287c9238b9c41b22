import { abilitiesOf } from '../../api/abilities';
import type { BotInfo, Comparison, Run, Selection } from '../../api/types';
import { count } from '../../kit/text/format';
import { hasScenario } from '../../run/story/imported';
import { runTitles } from '../../run/story/titles';
import { byTurn } from '../../run/story/turns';

/** What the export dialog is opened for. */
export interface Subject {
  title: string;
  /** The whole, and then any parts that can be exported alone. */
  scopes: [Scope, ...Scope[]];
}

interface Scope {
  title: string;
  selection: Selection;
  /** Whether it holds an agent lane of a scenario, which can be written as a script. */
  hasAgent: boolean;
}

export function subjectOf({ id, title, runs }: Comparison, bots: BotInfo[]): Subject {
  // A run is exported with the turns before it, so a lane's last run stands for the lane.
  const lanes = byTurn(runs, (run) => run).at(-1) ?? [];
  const titles = runTitles(lanes, bots);
  const alone = lanes.map((run, index) => ({
    title: `Only ${titles[index]}`,
    selection: { comparisons: [], runs: [run.id] },
    hasAgent: isAgent(run),
  }));
  return { title, scopes: [whole([id], lanes.some(isAgent)), ...(lanes.length > 1 ? alone : [])] };
}

export function subjectOfMany(comparisons: string[]): Subject {
  return { title: count(comparisons.length, 'comparison'), scopes: [whole(comparisons, false)] };
}

function whole(comparisons: string[], hasAgent: boolean): Scope {
  return { title: 'The whole comparison', selection: { comparisons, runs: [] }, hasAgent };
}

function isAgent({ setup }: Run): boolean {
  return abilitiesOf(setup.bot).makes_tool_calls && hasScenario(setup);
}
