// Draws a workflow that votes, routes or repeats: in columns, with each stage's parts stacked.

import type { Author, StageOutline } from '../../api/types';
import { decisionId, END, partId, stageId, type Node } from './chart';
import {
  CLEARANCE,
  HEIGHT,
  LEAST_WIDTH,
  NODE_HEIGHT,
  nodeWidth,
  type Box,
  type Layout,
} from './layout';

const GAP = 17;
const PART_HEIGHT = 21;
const MOST_IN_A_COLUMN = 3;
const DIAMOND = 22;
const DECISIONS = { vote: 'count', route: 'route', repeat: 'check' };

interface Column {
  nodes: Node[];
  /** Its nodes run from top to bottom, once or in a loop, or else they are side by side. */
  flow: 'down' | 'loop' | 'abreast';
}

/** `workers` has the authors of the parts that are known, by their ids. */
export function layOutShapes(
  opening: Node[],
  stages: StageOutline[],
  workers: Map<string, Author>,
): Layout {
  const work = stages.flatMap((stage, index) => columnsOf(stage, index + 1, workers));
  const columns = [chainOf(...opening), ...folded([...work, chainOf(END)])];
  const needed = columns.reduce((sum, column) => sum + widthOf(column), 0);
  const gap = Math.max(GAP, (LEAST_WIDTH - needed) / (columns.length - 1));
  const height = Math.max(
    HEIGHT,
    ...columns.map((c) => (c.nodes.length - 1) * pitchOf(c) + PART_HEIGHT),
  );

  let left = 0;
  const placed = columns.map((column) => {
    const { nodes, flow } = column;
    const width = widthOf(column);
    const boxes = nodes.map((node, row) => ({
      ...node,
      x: left + width / 2,
      y: height / 2 + (row - (nodes.length - 1) / 2) * pitchOf(column),
      width,
      height: node.decides ? DIAMOND : nodes.length > 1 ? PART_HEIGHT : NODE_HEIGHT,
    }));
    left += width + gap;
    return { boxes, flow };
  });

  const arrows = placed.flatMap(({ boxes, flow }, index) => {
    const next = placed[index + 1];
    const exits = flow === 'abreast' ? boxes : boxes.slice(-1);
    const entries = next?.flow === 'abreast' ? next.boxes : (next?.boxes.slice(0, 1) ?? []);
    const below = flow === 'abreast' ? [] : boxes.slice(1);
    return [
      ...below.flatMap((to, row) => arrow(boxes[row], to, downPath)),
      ...exits.flatMap((from) => entries.flatMap((to) => arrow(from, to, acrossPath))),
      ...(flow === 'loop' ? arrow(entries[0], boxes[0], backPath) : []),
    ];
  });
  return { width: left - gap, height, boxes: placed.flatMap(({ boxes }) => boxes), arrows };
}

function columnsOf(stage: StageOutline, number: number, workers: Map<string, Author>): Column[] {
  const { name, worker, shape } = stage;
  if (shape === 'single') return [chainOf({ id: stageId(number), label: name, author: worker })];
  const nodes = stage.parts.map((label): Node => {
    const id = partId(number, label);
    return { id, label, author: shape === 'vote' ? 'model' : (workers.get(id) ?? null) };
  });
  const label = DECISIONS[shape];
  const decision: Column = {
    nodes: [{ id: decisionId(number), label, author: 'host', decides: true }],
    flow: 'abreast',
  };
  const parts: Column = { nodes, flow: shape === 'repeat' ? 'loop' : 'abreast' };
  return shape === 'route' ? [decision, parts] : [parts, decision];
}

function chainOf(...nodes: Node[]): Column {
  return { nodes, flow: 'down' };
}

/** Plain stages in a row share a column, or the drawing would be too wide to read in a lane. */
function folded(columns: Column[]): Column[] {
  const result: Column[] = [];
  for (const column of columns) {
    const last = result.at(-1);
    const fits = last?.flow === 'down' && last.nodes.length < MOST_IN_A_COLUMN;
    if (fits && column.flow === 'down') last.nodes.push(...column.nodes);
    else result.push(column);
  }
  return result;
}

function widthOf({ nodes }: Column): number {
  return Math.max(0, ...nodes.map((node) => (node.decides ? DIAMOND : nodeWidth(node) - 4)));
}

function pitchOf({ flow }: Column): number {
  return PART_HEIGHT + (flow === 'abreast' ? 5 : 11);
}

function arrow(from: Box | undefined, to: Box | undefined, pathOf: (from: Box, to: Box) => string) {
  return from && to ? [{ from: from.id, to: to.id, path: pathOf(from, to) }] : [];
}

function acrossPath(from: Box, to: Box): string {
  const [start, end] = [from.x + from.width / 2, to.x - to.width / 2 - CLEARANCE];
  const bend = start + (end - start) * 0.4;
  return `M${start} ${from.y}C${bend} ${from.y} ${bend - 3} ${to.y} ${end - 4} ${to.y}H${end}`;
}

function downPath(from: Box, to: Box): string {
  return `M${from.x} ${from.y + from.height / 2}V${to.y - to.height / 2 - 2}`;
}

/** From the top of the check back to the first part. */
function backPath(from: Box, to: Box): string {
  const top = from.y - from.height / 2;
  if (to.y > top - 4)
    return `M${from.x} ${top}C${from.x} ${top - 20} ${to.x} ${top - 24} ${to.x} ${to.y - to.height / 2 - 2}`;
  return `M${from.x} ${top}Q${from.x} ${to.y} ${to.x + to.width / 2 + CLEARANCE} ${to.y}`;
}
