// Built-in tools and MCP tools are picked alike: a list names a whole group, or single tools.

import type { BuiltInTool, McpServer, ToolSpec } from '../../../api/types';
import { withName } from '../../../kit/text/names';

export interface ToolGroup {
  /** In a list, it stands for all of its tools. */
  name: string;
  tools: GroupedTool[];
}

export interface GroupedTool {
  /** How a list names this tool alone. */
  entry: string;
  spec: ToolSpec;
  isLive: boolean;
}

export function builtInGroups(all: BuiltInTool[]): ToolGroup[] {
  return [...new Set(all.map(({ group }) => group))].map((name) => ({
    name,
    tools: all
      .filter(({ group }) => group === name)
      .map(({ spec, is_live }) => ({ entry: spec.name, spec, isLive: is_live })),
  }));
}

export function serverGroups(servers: McpServer[]): ToolGroup[] {
  return servers.map(({ name, tools }) => ({
    name,
    tools: (tools ?? []).map((spec) => ({ entry: `${name}/${spec.name}`, spec, isLive: false })),
  }));
}

export function pickedIn(group: ToolGroup, list: string[]): GroupedTool[] {
  return group.tools.filter(({ entry }) => list.includes(group.name) || list.includes(entry));
}

export function withGroup(list: string[], group: ToolGroup, isIn: boolean): string[] {
  const own = [group.name, ...group.tools.map(({ entry }) => entry)];
  return [...list.filter((entry) => !own.includes(entry)), ...(isIn ? [group.name] : [])];
}

/** Ticking every tool does not name the group, which would let in those that a server adds later. */
export function withTool(list: string[], group: ToolGroup, tool: string, isIn: boolean): string[] {
  const picked = pickedIn(group, list).map(({ entry }) => entry);
  return [...withGroup(list, group, false), ...withName(picked, tool, isIn)];
}
