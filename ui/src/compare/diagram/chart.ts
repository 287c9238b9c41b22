// What a lane's diagram shows: who works, in what order, and where the run is.

import type { Author, StageOutline, ToolProtocol } from '../../api/types';
import type { Moment } from '../../story/moments';
import { isRefused } from '../../story/replies';

export interface Node {
  id: string;
  label: string;
  author: Author;
  /** Whether it is drawn in the lower row. Unless this says otherwise, tools are. */
  below?: boolean;
}

export interface Chart {
  nodes: Node[];
  edges: [from: string, to: string][];
}

const PROMPT: Node = { id: 'prompt', label: 'prompt', author: 'you' };
const MODEL: Node = { id: 'model', label: 'model', author: 'model' };
const TOOLS: Node = { id: 'tools', label: 'tools', author: 'tool' };
const END: Node = { id: 'end', label: 'end', author: 'host' };
const FUNCTION: Node = { id: 'function', label: 'function', author: 'tool', below: false };
const RETRY: Node = { id: 'retry', label: 'retry', author: 'host', below: true };
const SANDBOX: Node = { id: 'sandbox', label: 'sandbox', author: 'host', below: true };

/** The designs that loop are a plain call with a way back, through these nodes. */
const DETOURS: Partial<Record<string, Node[]>> = {
  structured: [RETRY],
  agent: [TOOLS],
  code: [SANDBOX, TOOLS],
};

export function chartOf(bot: string, stages: StageOutline[]): Chart {
  if (bot === 'program') return chain([{ ...PROMPT, label: 'form' }, FUNCTION, END]);
  if (bot === 'workflow') {
    const nodes = stages.map(({ name, worker }, index) => ({
      id: stageId(index + 1),
      label: name,
      author: worker,
    }));
    return chain([PROMPT, ...nodes, END]);
  }
  const oneCall = chain([PROMPT, MODEL, END]);
  const detour = DETOURS[bot] ?? [];
  const there = chain([MODEL, ...detour]).edges;
  const back = there.map(([from, to]): [string, string] => [to, from]);
  return { nodes: [...oneCall.nodes, ...detour], edges: [...oneCall.edges, ...there, ...back] };
}

const NODES: Record<Moment['kind'], Node | null> = {
  prompt: PROMPT,
  model: MODEL,
  fallback: MODEL,
  tool: TOOLS,
  code: SANDBOX,
  output: SANDBOX,
  host: null,
  ask: PROMPT,
  skip: END,
  end: END,
};

export function nodeAt(moment: Moment): string | undefined {
  if (moment.group?.action.role === 'stage') return stageId(moment.group.action.number);
  if (moment.kind === 'tool' && moment.step.action.decided_by === 'you') return FUNCTION.id;
  if (moment.kind === 'model' && !moment.group && isRefused(moment.step)) return RETRY.id;
  return NODES[moment.kind]?.id;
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
