// Scripts for a planner and its sub-agents.

import type { Turn } from '../support/dialects';
import type { ChatRequest } from '../support/model-server';

export const forTool = (id: string, tool: string, more: object = {}) => ({
  id,
  output: `the ${id}`,
  priority: 1,
  needs: [],
  tool,
  inputs: {},
  ...more,
});

export const forAgent = (id: string, agent: string, more: object = {}) => ({
  id,
  output: `the ${id}`,
  priority: 1,
  needs: [],
  agent,
  tools: [],
  plans: false,
  inputs: { brief: `Find the ${id}.` },
  ...more,
});

export const plan = (...tasks: object[]): Turn => ({ text: JSON.stringify({ tasks }) });

export const review = (words: string, reject: string[] = [], ...tasks: object[]): Turn => ({
  text: JSON.stringify({ review: words, reject, tasks }),
});

/** Each sub-agent, by its description, takes its own turns in order. So does the planner. */
export function byRole(planner: Turn[], subAgents: Record<string, Turn[]> = {}) {
  return ({ messages }: ChatRequest): Turn | undefined => {
    const system = String(messages[0]?.content);
    const role = /your role is: (.*)/.exec(system)?.[1];
    const turns = role ? subAgents[role] : system.includes('reply with a plan') ? planner : [];
    return turns[messages.filter((message) => message.role === 'assistant').length];
  };
}
