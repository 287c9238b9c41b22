// The words for a fork, and which runs can go on where they stopped.

import { abilitiesOf } from '../../api/abilities';
import type { ForkKind, ModelAddress, Run, Settings, Setup, StepPath } from '../../api/types';
import { count } from '../../kit/text/format';
import { addressOf, isYou, modelName, type Directory } from '../settings/address';
import { isImported } from './imported';
import type { Moment } from './moments';
import { isScripted } from './scripted';

/** Each is given the name of the fork's step. */
const CHANGES: Record<ForkKind, (name: string | null) => string> = {
  again: () => 'Run again',
  resume: () => 'Resumed',
  prompt: () => 'Another prompt',
  messages: () => 'Edited messages',
  arguments: (tool) => `Other arguments for ${tool ?? 'a tool'}`,
  code: () => 'Edited code',
  reply: () => 'Another reply',
  result: (name) => `Another result${name ? ` of ${name}` : ''}`,
  error: (name) => `An error${name ? ` in ${name}` : ''}`,
  'what-if-fails': (tool) => `What if ${tool ?? 'the tool'} fails`,
  'what-if-nonsense': (tool) => `What if ${tool ?? 'the tool'} returns nonsense`,
  'what-if-orders': (tool) => `What if ${tool ?? 'the tool'} gives orders`,
  continue: () => 'Continued',
  'earlier-turn': () => 'A replayed copy of an earlier turn',
};

/** What a fork changed, and where. `null` for a run that is no fork. */
export function describeFork(setup: Setup, directory: Directory): string | null {
  const { parent, model } = setup;
  if (!parent) return null;
  const { kind, step, step_name, has_other_model } = parent;
  if (kind === 'continue')
    return `Continued from an imported run, on ${modelName(model ?? '', directory)}`;
  const where = step === null ? '' : ` ${kind === 'again' ? 'from' : 'in'} ${placeOf(step, setup)}`;
  const change = `${CHANGES[kind](step_name)}${where}`;
  if (!has_other_model || model === null) return change;
  if (isScripted(setup)) return `${change}, with scripted replies`;
  return `${change}, ${isYou(model) ? 'with you as the model' : `on ${modelName(model, directory)}`}`;
}

/** A path begins with the number of its stage or pass, unless the host's memory came first. */
function placeOf(step: StepPath, { bot, turn }: Setup): string {
  const [outermost] = step.split('/');
  const { flow } = abilitiesOf(bot);
  if (flow === 'stages') return `stage ${outermost}`;
  return flow === 'loop' && turn === 0 ? `pass ${outermost}` : `step ${step}`;
}

/** A verdict is not the design's own if the user wrote some of the steps. */
export function describeHelp({ totals: { steps_by_you } }: Run): string | null {
  return steps_by_you > 0 ? `${count(steps_by_you, 'step')} by you` : null;
}

/**
 * The model that a run goes on with unless another is chosen.
 * A script cannot answer anything new, and a file does not choose where anything is sent.
 */
export function modelAfter(setup: Setup, settings: Settings): ModelAddress | null {
  if (isImported(setup)) return addressOf(settings);
  const { model, base_url, from_file } = setup;
  if (model === null) return null;
  return addressOf(isScripted(setup) || from_file ? settings : { model, base_url });
}

/** The limit that stopped a run, if one that can be raised did. */
export function limitReached({ outcome }: Run): 'pass-limit' | 'token-budget' | null {
  const { stop_reason } = outcome;
  return stop_reason === 'pass-limit' || stop_reason === 'token-budget' ? stop_reason : null;
}

/** The ending is no step. A run goes on from there by being resumed. */
export function canForkAt({ kind }: Moment, { outcome, setup }: Run): boolean {
  // A trace has no program to replay, so only a model call has all that is needed to go on.
  if (isImported(setup)) return kind === 'model';
  return kind !== 'end' && outcome.status !== 'running';
}

export function canResume(run: Run): boolean {
  if (isImported(run.setup)) return false;
  const { status, stop_reason } = run.outcome;
  return (
    ['interrupted', 'cancelled', 'failed'].includes(status) ||
    stop_reason === 'unanswered' ||
    limitReached(run) !== null
  );
}
