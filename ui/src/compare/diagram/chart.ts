// What a lane's diagram shows: who works, in what order, and where the run is.

import type { Author, StageOutline, ToolProtocol } from '../../api/types';
import type { Moment } from '../../story/moments';

export interface Node {
  id: string;
  label: string;
  author: Author;
}

export interface Chart {
  nodes: Node[];
  edges: [from: string, to: string][];
}

const PROMPT: Node = { id: 'prompt', label: 'prompt', author: 'you' };
const MODEL: Node = { id: 'model', label: 'model', author: 'model' };
const TOOLS: Node = { id: 'tools', label: 'tools', author: 'tool' };
const END: Node = { id: 'end', label: 'end', author: 'host' };

export function chartOf(bot: string, stages: StageOutline[]): Chart {
  if (bot === 'workflow') {
    const nodes = stages.map(({ name, worker }, index) => ({
      id: stageId(index + 1),
      label: name,
      author: worker,
    }));
    return chain([PROMPT, ...nodes, END]);
  }
  const oneCall = chain([PROMPT, MODEL, END]);
  if (bot !== 'agent') return oneCall;
  // An agent is a plain call with a way back.
  return {
    nodes: [...oneCall.nodes, TOOLS],
    edges: [...oneCall.edges, [MODEL.id, TOOLS.id], [TOOLS.id, MODEL.id]],
  };
}

export function nodeAt(moment: Moment): string {
  if (moment.group?.action.role === 'stage') return stageId(moment.group.action.number);
  const nodes = { ask: PROMPT, model: MODEL, fallback: MODEL, tool: TOOLS, skip: END, end: END };
  return nodes[moment.kind].id;
}

/** How the latest request up to a position offered its tools. */
export function protocolAt(moments: Moment[], position: number): ToolProtocol | null {
  const latest = moments.findLast(({ kind }, index) => index <= position && kind === 'model');
  return latest?.kind === 'model' ? latest.step.action.protocol : null;
}

function stageId(number: number): string {
  return `stage ${number}`;
}

function chain(nodes: Node[]): Chart {
  const ids = nodes.map(({ id }) => id);
  return { nodes, edges: ids.slice(1).map((to, index) => [ids[index] ?? to, to]) };
}
