// What a lane's diagram shows: who works, in what order, and where the run is.

import { abilitiesOf } from '../../api/abilities';
import type { Abilities, Author, StageOutline, ToolProtocol } from '../../api/types';
import { isImportedStep } from '../story/imported';
import { authorOf, stepOf, type Moment } from '../story/moments';

export interface Node {
  id: string;
  label: string;
  /** `null` while it is not known. */
  author: Author | null;
  /** Whether the host's code chooses the way here. */
  decides?: boolean;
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
export const END: Node = { id: 'end', label: 'end', author: 'host' };
const FUNCTION: Node = { id: 'function', label: 'function', author: 'tool', below: false };
const RETRY: Node = { id: 'retry', label: 'retry', author: 'host', below: true };
const SANDBOX: Node = { id: 'sandbox', label: 'sandbox', author: 'host', below: true };
const HOST: Node = { id: 'host', label: 'host', author: 'host' };

/** Each has the name of its phase as its id. */
const PHASES: Node[] = [
  { id: 'plan', label: 'plan', author: 'model' },
  { id: 'act', label: 'act', author: 'host', below: true },
  { id: 'iterate', label: 'iterate', author: 'model', below: true },
  { id: 'return', label: 'return', author: 'model' },
];

/** The designs that loop are a plain call with a way back, through these nodes. */
function detourOf({ answers_with_form, writes_code, flow }: Abilities): Node[] {
  if (flow === 'loop') return writes_code ? [SANDBOX, TOOLS] : [TOOLS];
  return answers_with_form ? [RETRY] : [];
}

/** The host is always at work, but has a node only in a run where it takes a step of its own. */
export function openingOf(moments: Moment[]): Node[] {
  return moments.some((moment) => nodeAt(moment) === HOST.id) ? [PROMPT, HOST] : [PROMPT];
}

export function chartOf(bot: string, stages: StageOutline[], opening = [PROMPT]): Chart {
  const abilities = abilitiesOf(bot);
  if (abilities.flow === 'function') return chain([{ ...PROMPT, label: 'form' }, FUNCTION, END]);
  if (abilities.flow === 'stages') {
    const nodes = stages.map(({ name, worker }, index) => ({
      id: stageId(index + 1),
      label: name,
      author: worker,
    }));
    return chain([...opening, ...nodes, END]);
  }
  if (abilities.flow === 'plan') {
    const { nodes, edges } = chain([...opening, ...PHASES, END]);
    return { nodes, edges: [...edges, ['iterate', 'act']] };
  }
  const oneCall = chain([...opening, MODEL, END]);
  const detour = detourOf(abilities);
  const there = chain([MODEL, ...detour]).edges;
  const back = there.map(([from, to]): [string, string] => [to, from]);
  return { nodes: [...oneCall.nodes, ...detour], edges: [...oneCall.edges, ...there, ...back] };
}

const NODES: Record<Moment['kind'], Node> = {
  prompt: PROMPT,
  model: MODEL,
  fallback: MODEL,
  tool: TOOLS,
  code: SANDBOX,
  output: SANDBOX,
  host: HOST,
  decide: HOST,
  recall: HOST,
  plan: HOST,
  handover: HOST,
  'task-failure': HOST,
  terminate: HOST,
  approve: TOOLS,
  ask: PROMPT,
  dispute: END,
  skip: END,
  user: PROMPT,
  span: HOST,
  delegate: TOOLS,
  end: END,
};

export function nodeAt(moment: Moment): string {
  const step = stepOf(moment);
  // Whatever its design was, a trace is drawn as the loop.
  if (step && isImportedStep(step)) return NODES[moment.kind].id;
  const [top, ...inner] = moment.trail;
  if (top?.action.role === 'phase') return top.name;
  if (top?.action.role === 'stage') {
    const { number } = top.action;
    const part = inner.find(({ action }) => action.role !== 'try');
    if (part) return partId(number, part.name);
    return moment.kind === 'decide' ? decisionId(number) : stageId(number);
  }
  if (!top && moment.kind === 'tool') return FUNCTION.id;
  if (!top && moment.kind === 'model' && moment.step.ending === 'unfit') return RETRY.id;
  return NODES[moment.kind].id;
}

/** Who has done the work at each node. An outline does not say that of a stage's parts. */
export function workersIn(moments: Moment[]): Map<string, Author> {
  const work = moments.filter(({ kind }) => kind === 'model' || kind === 'tool');
  return new Map(work.map((moment) => [nodeAt(moment), authorOf(moment)]));
}

/** How the latest request up to a position offered its tools. */
export function protocolAt(moments: Moment[], position: number): ToolProtocol | null {
  for (let at = position; at >= 0; at--) {
    const moment = moments[at];
    if (moment?.kind === 'model') return moment.step.action.protocol;
  }
  return null;
}

export function stageId(number: number): string {
  return `stage ${number}`;
}

export function partId(stage: number, name: string): string {
  return `${stageId(stage)} part ${name}`;
}

export function decisionId(stage: number): string {
  return `${stageId(stage)} decision`;
}

function chain(nodes: Node[]): Chart {
  const ids = nodes.map(({ id }) => id);
  return { nodes, edges: ids.slice(1).map((to, index) => [ids[index] ?? to, to]) };
}
