import type { Box } from './drawing';

const DIRECTIONS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * The box that an arrow key leads to: the next in the row, or the nearest in the next row. Past the
 * end of a row the next one begins, so every box can be reached. `null` for any other key.
 */
export function neighbour(boxes: Box[], from: number, key: string): number | null {
  const direction = DIRECTIONS[key];
  if (!direction) return null;
  const [right, down] = direction;
  const places = boxes
    .map(({ x, y, width, height }, index) => ({ index, x: x + width / 2, y: y + height / 2 }))
    .sort((a, b) => Math.round(a.y - b.y) || a.x - b.x);
  const at = places.findIndex(({ index }) => index === from);
  const here = places[at];
  if (!here || right) return places[at + right]?.index ?? from;

  // Staying in the column matters as much as not skipping a row.
  const distance = ({ x, y }: typeof here) => Math.abs(x - here.x) + 4 * Math.abs(y - here.y);
  const beyond = places.filter(({ y }) => (y - here.y) * down > 12);
  return beyond.sort((a, b) => distance(a) - distance(b))[0]?.index ?? from;
}
