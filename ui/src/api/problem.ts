import type { Problem } from './types';

function isProblem(value: unknown): value is Problem {
  return typeof value === 'object' && value !== null && 'cause' in value && 'remedy' in value;
}

/** Whatever was thrown, as a cause and a remedy that can be shown. */
export function toProblem(thrown: unknown): Problem {
  if (isProblem(thrown)) return thrown;
  return {
    cause: `Something unexpected went wrong: ${thrown instanceof Error ? thrown.message : thrown}`,
    remedy: 'Try again. If it keeps happening, restart Passlight.',
  };
}

export function refuse(cause: string, remedy: string): never {
  throw { cause, remedy } satisfies Problem;
}
