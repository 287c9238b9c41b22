const BLOCK = 20;

/**
 * The part of a lane that is drawn: the cursor's block of steps and one on either side.
 * It moves a block at a time, so that the list holds still under most steps.
 */
export function nearby(position: number, length: number): { start: number; end: number } {
  if (length <= 3 * BLOCK) return { start: 0, end: length };
  const start = Math.max(0, (Math.floor(position / BLOCK) - 1) * BLOCK);
  return { start, end: Math.min(length, start + 3 * BLOCK) };
}
