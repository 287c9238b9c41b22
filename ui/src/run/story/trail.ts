// The groups around a step, and what they are called.

import type { GroupRole } from '../../api/types';
import { capitalised } from '../../kit/text/format';
import type { GroupStep } from './steps';

/** Outermost first. */
export type Trail = GroupStep[];

export function innermost(trail: Trail, role: GroupRole): GroupStep | undefined {
  return trail.findLast(({ action }) => action.role === role);
}

/** A strand is a group that runs at once with those beside it, so that their steps interleave. */
export function isStrand({ action }: GroupStep): boolean {
  return action.role === 'branch' || action.role === 'task' || action.role === 'agent';
}

export function groupTitle({ action, name, path }: GroupStep): string {
  switch (action.role) {
    case 'pass':
      return `Pass ${action.number}`;
    case 'try':
      return `Try ${action.number}`;
    case 'stage':
      return path.includes('/') ? name : `Stage ${action.number} · ${name}`;
    case 'phase':
      return capitalised(name);
    case 'branch':
    case 'task':
      return name;
    case 'agent':
      return name || 'Agent';
  }
}

export function trailTitle(trail: Trail): string {
  return trail.map(groupTitle).join(' › ');
}
