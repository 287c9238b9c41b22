const BLOCK = 20;

/**
 * The part of a lane that is drawn: a block of steps or more on either side of the cursor.
 * Its start moves a block at a time, so that the list holds still under most steps.
 * Its end moves with the cursor, so that no step forward has to draw a whole block.
 */
export function nearby(position: number, length: number): { start: number; end: number } {
  if (length <= 3 * BLOCK) return { start: 0, end: length };
  const start = Math.max(0, (Math.floor(position / BLOCK) - 1) * BLOCK);
  return { start, end: Math.min(length, Math.max(position + 1, BLOCK) + BLOCK) };
}
