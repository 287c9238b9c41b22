// Which line of a bot's source a moment comes from.

import type { Run } from '../../../api/types';
import { stepOf, type Moment } from '../../story/moments';
import { fillsForm } from '../../story/replies';
import { parentOf } from '../../story/steps';
import { innermost } from '../../story/trail';
import { lineAt, type Line } from './anchors';
import { hasSource, type Bot } from './files';

const DECISIONS = { Routes: 'route', 'Counts the votes': 'count', Checks: 'check' } as const;

/**
 * The line of the step, after those that called it: a sub-agent runs inside its planner's line.
 * It is empty for a bot that this version does not have.
 */
export function linesAt(moments: Moment[], position: number, run: Run): Line[] {
  const [moment, { bot }] = [moments[position], run.setup];
  if (!moment || !hasSource(bot)) return [];
  if (moment.kind === 'prompt' || (moment.kind === 'recall' && bot !== 'workflow')) {
    return [lineAt(bot, 'start')];
  }
  if (moment.kind === 'end') return endOf(bot, run) ?? linesAt(moments, position - 1, run);
  switch (bot) {
    case 'program':
      return [lineAt(bot, 'tool')];
    case 'plain':
    case 'structured':
      return [lineAt(bot, 'model')];
    case 'workflow':
      return [inWorkflow(moment, moments, run)];
    case 'agent':
      return [inLoop(moment, moments)];
    case 'code':
      return [lineAt(bot, isCall(moment) ? 'model' : moment.kind === 'output' ? 'output' : 'code')];
    case 'planner':
      return inPlanner(moment, moments);
  }
}

/** `null` if the bot never returned. Then it left by the `?` of its last step. */
function endOf(bot: Bot, { outcome: { stop_reason } }: Run): Line[] | null {
  switch (stop_reason) {
    case 'last-step':
    case 'no-tool-call':
    case 'no-code':
    case 'finish-tool':
    case 'done-flag':
    case 'plan-done':
      return [lineAt(bot, 'end')];
    case 'pass-limit':
    case 'token-budget':
      return bot === 'agent' || bot === 'code' ? [lineAt(bot, 'pass')] : null;
    default:
      return null;
  }
}

function inLoop(moment: Moment, moments: Moment[]): Line {
  if (moment.kind === 'tool' || moment.kind === 'approve') return lineAt('agent', 'tool');
  // A pass has one model call of its own. Any after that is the stop rule asking for its flag.
  const first = besides(moment, moments).find((other) => !isCall(other) || other.kind === 'model');
  const isOwn = (stepOf(moment)?.seq ?? 0) <= ((first && stepOf(first)?.seq) ?? Infinity);
  return lineAt('agent', isCall(moment) && isOwn ? 'model' : 'stopRule');
}

function inWorkflow(moment: Moment, moments: Moment[], { setup }: Run): Line {
  if (moment.kind === 'skip') return lineAt('workflow', 'skip');
  if (moment.kind === 'tool' || moment.kind === 'approve') return lineAt('workflow', 'tool');
  if (moment.kind === 'decide') {
    const known = Object.entries(DECISIONS).find(([name]) => name === moment.step.name);
    return lineAt('workflow', known?.[1] ?? 'check');
  }
  if (innermost(moment.trail, 'branch')) return lineAt('workflow', 'vote');
  const extracts = besides(moment, moments).some((other) => {
    if (other.kind !== 'model' && other.kind !== 'fallback') return false;
    // An older log does not say whether the bot asked for a form.
    const { form, digest } = other.step.action;
    return digest ? form !== null : other.kind === 'model' && fillsForm(other, setup);
  });
  if (moment.kind === 'recall') return lineAt('workflow', extracts ? 'extractStack' : 'replyStack');
  return lineAt('workflow', extracts ? 'extract' : 'reply');
}

function inPlanner(moment: Moment, moments: Moment[]): Line[] {
  return moment.trail.flatMap(({ action, name }) => {
    if (action.role === 'pass') return inLoop(moment, moments);
    if (action.role !== 'phase') return [];
    if (name === 'plan' || name === 'act' || name === 'iterate') return lineAt('planner', name);
    return lineAt('planner', moment.kind === 'terminate' ? 'terminate' : 'answer');
  });
}

function isCall({ kind }: Moment): boolean {
  return kind === 'model' || kind === 'fallback';
}

/** The moments of the same pass or stage, this one included. */
function besides(moment: Moment, moments: Moment[]): Moment[] {
  return moments.filter((other) => parentOf(other.key) === parentOf(moment.key));
}
