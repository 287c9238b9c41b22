import type { ToolSpec } from '../../../api/types';
import type { Draft } from '../draft/draft.svelte';
import type { Workshop } from '../state/workshop.svelte';
import { definitionsIn } from './caret';
import { builtInGroups, pickedIn, serverGroups } from './groups';

/** The scenario's tools. The engine lists them only for one without faults, so this can too. */
export function toolsOf(
  { checker, root, python }: Draft,
  { shelf, servers }: Workshop,
): ToolSpec[] {
  if (checker.latest?.info) return checker.latest.info.tools;
  const names = new Set(definitionsIn(python.text).map(({ name }) => name));
  const functions = [...names].flatMap((name) => checker.lastSound.get(name) ?? []);
  const tools = [
    ...functions.filter(({ is_tool }) => is_tool),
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

/** What the model calls an MCP tool. If its own name is taken, its server's is put before that. */
export function nameOfMcpTool({ checker }: Draft, server: string, tool: string): string {
  const found = Object.entries(checker.lastInfo?.tool_sources ?? {}).find(
    ([, source]) => source?.kind === 'mcp' && source.server === server && source.tool === tool,
  );
  return found?.[0] ?? tool;
}
