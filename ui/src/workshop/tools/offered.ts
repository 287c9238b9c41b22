import type { ToolSpec } from '../../api/types';
import type { Draft } from '../draft/draft.svelte';
import type { Workshop } from '../workshop.svelte';
import { builtInGroups, pickedIn, serverGroups } from './groups';

/** The scenario's tools. The engine lists them only for one without faults, so this can too. */
export function toolsOf({ checker, root }: Draft, { shelf, servers }: Workshop): ToolSpec[] {
  if (checker.latest?.info) return checker.latest.info.tools;
  const tools = [
    ...checker.functions.filter(({ is_tool }) => is_tool),
    ...builtInGroups(shelf?.built_in_tools ?? []).flatMap((group) =>
      pickedIn(group, root.at('tools').names),
    ),
  ].map(({ spec }) => spec);
  for (const server of serverGroups(servers)) {
    for (const { spec } of pickedIn(server, root.at('mcp_tools').names)) {
      const isTaken = tools.some(({ name }) => name === spec.name);
      tools.push(isTaken ? { ...spec, name: `${server.name}_${spec.name}` } : spec);
    }
  }
  return tools;
}

/** An MCP tool whose name is taken has its server's name put before it. */
export function nameAmong(tools: ToolSpec[], server: string, tool: string): string {
  const prefixed = `${server}_${tool}`;
  return tools.some(({ name }) => name === prefixed) ? prefixed : tool;
}
