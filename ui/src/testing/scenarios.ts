// Small scenarios for the unit tests.

import type { ScenarioInfo, ToolSpec } from '../api/types';

export function aTool(name: string): ToolSpec {
  return { name, description: '', parameters: {} };
}

export function aScenario(scenario: Partial<ScenarioInfo> = {}): ScenarioInfo {
  return {
    id: 'bill',
    title: 'Bill',
    summary: '',
    folder: null,
    version: 'v1',
    sample_data: false,
    keeps_state: false,
    aids: [],
    surprises: [],
    bots: ['program', 'plain', 'structured', 'workflow', 'agent', 'code', 'planner'],
    suggested_bots: ['plain', 'workflow', 'agent'],
    tools: [aTool('split_bill')],
    live_tools: [],
    needs_approval: [],
    tool_sources: {},
    stop_rule: 'no-tool-call',
    stages: [],
    cases: [],
    facts: aTool('work_out_bill'),
    system_prompts: [{ id: 'bill/agent', bot: 'agent', text: 'Work it out.' }],
    ...scenario,
  };
}
