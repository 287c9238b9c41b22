const MOST_TO_DRAW_WHOLE = 60;

/**
 * The part of a lane that is drawn: a block of steps or more on either side of the cursor.
 * Its start moves a block at a time, so that the list holds still under most steps.
 * Its end moves with the cursor, so that no step forward has to draw a whole block.
 */
export function nearby(
  position: number,
  length: number,
  block = 20,
): { start: number; end: number } {
  if (length <= MOST_TO_DRAW_WHOLE) return { start: 0, end: length };
  const start = Math.max(0, (Math.floor(position / block) - 1) * block);
  return { start, end: Math.min(length, Math.max(position + 1, block) + block) };
}
