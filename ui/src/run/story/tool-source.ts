// Where a scenario's tool comes from, if it is not built in.

import type { ScenarioInfo, ScenarioOfRun } from '../../api/types';

export function serverOf(tool: string, scenario: ScenarioInfo | undefined): string | null {
  const source = scenario?.tool_sources[tool];
  return source?.kind === 'mcp' ? source.server : null;
}

/** A tool's name, and the MCP server that has it if one does. */
export function withServer(tool: string, scenario: ScenarioInfo | undefined): string {
  const server = serverOf(tool, scenario);
  return server === null ? tool : `${tool} on the MCP server “${server}”`;
}

/** The function that a tool was when the run began. */
export function pythonOf(tool: string, { info, snapshot }: ScenarioOfRun): string | null {
  const source = info.tool_sources[tool];
  const lines = snapshot.files['tools.py']?.split(/\r?\n/);
  if (source?.kind !== 'python' || !lines) return null;
  return lines.slice(source.first_line - 1, source.last_line).join('\n');
}
