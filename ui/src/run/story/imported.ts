// Runs that were read from another tool's trace, and those that go on from one.

import type { Author, Imported, Setup, Step } from '../../api/types';
import { formatTitle } from './trace-formats';

export function isImported(setup: Pick<Setup, 'imported'>): boolean {
  return setup.imported !== undefined;
}

export function isImportedStep({ source }: Step): boolean {
  return source === 'imported';
}

export function describeImport({ format, file }: Imported): string {
  return [formatTitle(format), file].filter(Boolean).join(' · ');
}

/** Without one, there is no judge, no follow-up and no tool that Passlight could run. */
export function hasScenario({ scenario }: Setup): boolean {
  return scenario !== '';
}

/** Whether the trace does not say how long it took. */
export function isUntimed({ foreign }: Step): boolean {
  return foreign?.untimed ?? false;
}

/** Whether the model asked for this call, and nothing in the trace shows that it ran. */
export function isUnanswered({ foreign }: Step): boolean {
  return foreign?.unanswered ?? false;
}

/** Whoever wrote the prompt of a trace need not be the one who reads it. */
export function nameOf(author: Author, setup: Setup): string {
  if (author === 'you') return hasScenario(setup) ? 'You' : 'User';
  return { host: 'Host', model: 'Model', tool: 'Tool' }[author];
}
