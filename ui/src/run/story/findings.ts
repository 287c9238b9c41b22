// What stands out in a run. These are plain facts, and no judgement.

import type { Finding, Run } from '../../api/types';
import { number } from '../../kit/text/format';
import { hasFailed, type Moment } from './moments';

export function describeFinding({ kind, name, steps }: Finding): string {
  const times = steps.length === 1 ? 'once' : `${number(steps.length)} times`;
  switch (kind) {
    case 'repeated':
      return `${name} was called ${times} with the same arguments.`;
    case 'failed':
      return `${name} failed ${times}.`;
    case 'unanswered':
      return `${name} was left without a result ${times}.`;
    case 'cut-off':
      return `A reply of ${name} was cut off ${times}.`;
    case 'call-as-text':
      return `${name} wrote a tool call as text ${times}, so no tool ran.`;
    case 'call-in-reasoning':
      return `${name} wrote a tool call inside its reasoning ${times}, so no tool ran.`;
    case 'empty-reply':
      return `${name} gave an empty reply ${times}.`;
    case 'claimed-call':
      return `${name} claimed ${times} to have used a tool that was never called.`;
    case 'disputed':
      return name;
  }
}

/** Those that explain a verdict, since the fault is in how the model is served or asked. */
export function causesAmong(findings: Finding[]): Finding[] {
  return findings.filter(({ kind, remedy }) => remedy !== null && kind !== 'disputed');
}

/** The positions of the steps that failed, and of the ending if the run did. */
export function errorsIn(moments: Moment[], { outcome }: Run): number[] {
  const isError = (moment: Moment) =>
    moment.kind === 'end' ? outcome.error !== null : hasFailed(moment);
  return positionsWhere(moments, isError);
}

export function positionsWhere(moments: Moment[], fits: (moment: Moment) => boolean): number[] {
  const positions: number[] = [];
  moments.forEach((moment, position) => fits(moment) && positions.push(position));
  return positions;
}

/** The nearest of some positions, after `here` or before it. Past the last comes the first. */
export function nextOf(positions: number[], here: number, by: 1 | -1 = 1): number | undefined {
  return by > 0
    ? (positions.find((position) => position > here) ?? positions[0])
    : (positions.findLast((position) => position < here) ?? positions.at(-1));
}
