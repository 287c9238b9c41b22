// Where a step's outcome came from. One run can mix every source, so this is asked step by step.

import type { Source, Step } from '../../api/types';
import { isImportedStep } from './imported';

/** A replayed step is a copy, and this is the source of what it copies. */
function firstSource({ first_source, source }: Step): Source {
  return first_source ?? source;
}

export function isReplayed({ source }: Step): boolean {
  return source === 'replayed';
}

export function isScriptedStep(step: Step): boolean {
  return firstSource(step) === 'scripted';
}

function isEdited(step: Step): boolean {
  return firstSource(step) === 'edited';
}

/** Whether the user sat in the model's seat for this call. */
export function isSeated(step: Step): boolean {
  return step.action.kind === 'model' && firstSource(step) === 'human';
}

/** Whether it is a call of a trace's tool, which only the user can answer. */
export function isStoodInFor(step: Step): boolean {
  return step.action.kind === 'tool' && firstSource(step) === 'human';
}

/** Whether the user changed the messages, the arguments or the code. */
export function hasYourInput({ original_action }: Step): boolean {
  return original_action !== null;
}

/** Whether the run stopped while the step still waited to begin, at a pause or in the model's seat. */
export function neverRan({ skipped, ending }: Step): boolean {
  return skipped && ending === 'stopped';
}

/** Whether the user wrote what a model, a tool or a cell would otherwise have given. */
export function hasYourOutput(step: Step): boolean {
  if (neverRan(step)) return false;
  if (isSeated(step) || step.original_output !== null) return true;
  if (isStoodInFor(step)) return step.duration_ms !== null || step.paused === 'after';
  return isEdited(step) && (step.skipped || !hasYourInput(step)) && step.duration_ms !== null;
}

/** Whether something really ran for it in this run. Otherwise its time and cost mean nothing. */
export function isMeasured(step: Step): boolean {
  return (
    !isReplayed(step) && !isScriptedStep(step) && firstSource(step) !== 'human' && !step.skipped
  );
}

/** A word or two for a card, unless the step is plainly live. */
export function sourceTag(step: Step): string | undefined {
  const first = isScriptedStep(step) ? 'Scripted' : isEdited(step) ? 'Edited' : undefined;
  if (!isReplayed(step)) return first;
  return first ? `Replayed · ${first.toLowerCase()}` : 'Replayed';
}

/** The same in full. */
export function describeSource(step: Step): string | null {
  const first = describeFirstSource(step);
  if (isImportedStep(step)) return first ? `imported; at first ${first}` : 'imported from a trace';
  if (!isReplayed(step)) return first;
  return first ? `replayed; at first ${first}` : 'replayed from the parent run';
}

function describeFirstSource(step: Step): string | null {
  if (neverRan(step)) return 'nothing ran';
  if (isScriptedStep(step)) return 'scripted beforehand';
  if (isSeated(step)) return 'written by you, as the model';
  if (isStoodInFor(step)) return 'given by you, in place of the tool';
  if (!isEdited(step)) return null;
  return step.skipped ? 'given by you, and nothing ran' : 'edited by you';
}
