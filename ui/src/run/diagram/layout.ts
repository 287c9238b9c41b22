// Places a chart in two rows: tools and detours below, everything else above.

import type { Chart, Node } from './chart';

export const NODE_HEIGHT = 26;
export const HEIGHT = 74;
export const LEAST_WIDTH = 300;
const GAP = 20;
const LETTER_WIDTH = 7;
const PADDING = 17;
/** Arrows stop this far short of a node. */
export const CLEARANCE = 3;

/** A node with the position of its centre. */
export type Box = Node & { x: number; y: number; width: number; height: number };

export interface Layout {
  width: number;
  height: number;
  boxes: Box[];
  arrows: { from: string; to: string; path: string }[];
}

export function layOut({ nodes, edges }: Chart): Layout {
  const lower = nodes.filter((node) => node.below ?? node.author === 'tool');
  const upper = nodes.filter((node) => !lower.includes(node));
  const width = Math.max(LEAST_WIDTH, rowWidth(upper, GAP), rowWidth(lower, GAP));
  const spread = (width - rowWidth(upper, 0)) / (upper.length - 1);
  const above = placeRow(upper, spread, width / 2, NODE_HEIGHT / 2);
  // The tools hang under the model that they work for.
  const models = above.filter((box) => box.author === 'model');
  const centre = models.reduce((sum, box) => sum + box.x, 0) / models.length || width / 2;
  const reach = rowWidth(lower, GAP) / 2;
  // Of a detour, the first node is the one under the model.
  const shift = lower[0]?.below && models.length === 1 ? reach - nodeWidth(lower[0]) / 2 : 0;
  const fitted = Math.max(reach, Math.min(centre + shift, width - reach));
  const boxes = [...above, ...placeRow(lower, GAP, fitted, HEIGHT - NODE_HEIGHT / 2)];

  const arrows = edges.flatMap(([from, to]) => {
    const [start, end] = [from, to].map((id) => boxes.find((box) => box.id === id));
    if (!start || !end) return [];
    const isLoop = edges.some((edge) => edge[0] === to && edge[1] === from);
    const pathOf = !isLoop ? directPath : lower.length > 1 ? twoWayPath : loopPath;
    return { from, to, path: pathOf(start, end) };
  });
  return { width, height: HEIGHT, boxes, arrows };
}

export function nodeWidth(node: Node): number {
  return node.label.length * LETTER_WIDTH + PADDING;
}

function rowWidth(nodes: Node[], gap: number): number {
  return nodes.reduce((sum, node) => sum + nodeWidth(node) + gap, -gap);
}

function placeRow(nodes: Node[], gap: number, centre: number, y: number): Box[] {
  let left = centre - rowWidth(nodes, gap) / 2;
  return nodes.map((node) => {
    const width = nodeWidth(node);
    const box = { ...node, x: left + width / 2, y, width, height: NODE_HEIGHT };
    left += width + gap;
    return box;
  });
}

function directPath(from: Box, to: Box): string {
  if (from.y === to.y) {
    return `M${from.x + from.width / 2} ${from.y}H${to.x - to.width / 2 - CLEARANCE}`;
  }
  const down = Math.sign(to.y - from.y);
  const startY = from.y + (down * NODE_HEIGHT) / 2;
  const endY = to.y - down * (NODE_HEIGHT / 2 + CLEARANCE);
  // Boxes that overlap are joined by a straight line.
  const left = Math.max(from.x - from.width / 2, to.x - to.width / 2);
  const right = Math.min(from.x + from.width / 2, to.x + to.width / 2);
  if (right - left > GAP / 2) return `M${(left + right) / 2} ${startY}V${endY}`;
  const bendY = startY + down * 8;
  return `M${from.x} ${startY}C${from.x} ${bendY + down * 6} ${to.x} ${bendY - down * 6} ${to.x} ${endY - down * 6}V${endY}`;
}

/** One of two straight arrows side by side, for where a round loop has no room. */
function twoWayPath(from: Box, to: Box): string {
  if (from.y === to.y) {
    const right = Math.sign(to.x - from.x);
    return `M${from.x + (right * from.width) / 2} ${from.y - right * 5}H${to.x - right * (to.width / 2 + CLEARANCE)}`;
  }
  const down = Math.sign(to.y - from.y);
  return `M${from.x + down * 9} ${from.y + (down * NODE_HEIGHT) / 2}V${to.y - down * (NODE_HEIGHT / 2 + CLEARANCE)}`;
}

/** Half of a loop, which turns clockwise: down on the right, up on the left. */
function loopPath(from: Box, to: Box): string {
  if (from.y < to.y) {
    const [x, y] = [from.x + from.width / 2, from.y + NODE_HEIGHT / 3];
    return `M${x} ${y}C${x + 32} ${y + 10} ${x + 32} ${to.y} ${to.x + to.width / 2 + CLEARANCE} ${to.y}`;
  }
  const [x, y] = [to.x - to.width / 2 - CLEARANCE, to.y + NODE_HEIGHT / 3 + 1];
  return `M${from.x - from.width / 2} ${from.y}C${x - 30} ${from.y} ${x - 30} ${y + 12} ${x} ${y}`;
}
