import { abilitiesOf } from '../../api/abilities';
import type { Problem, Run } from '../../api/types';
import { count } from '../../kit/text/format';
import type { MomentOf } from './moments';
import { told, type Narration } from './narration';
import { sourceTag } from './sources';

const WHOSE = { tool: 'Function’s', you: 'Your', model: 'Model’s', host: 'Host’s' };

/** Why a run stopped. */
export function narrateEnding({ outcome, setup }: Run): Narration {
  switch (outcome.stop_reason) {
    case 'no-tool-call':
      return told('Host ends the loop', 'The model asked for no tool, so the loop ended.', 'model');
    case 'no-code':
      return told('Host ends the loop', 'The model wrote no code, so the loop ended.', 'model');
    case 'finish-tool':
      return told(
        'Host ends the loop',
        'The model called agent_finish, so the loop ended.',
        'model',
      );
    case 'done-flag':
      return told(
        'Host ends the loop',
        'The model’s reply said “done”, so the loop ended.',
        'model',
      );
    case 'plan-done':
      return told(
        'Host ends the run',
        'The model’s review added no task, so the plan was done.',
        'model',
      );
    case 'no-form':
      return told(
        'Program cannot go on',
        'The follow-up came as words alone, and a program reads only typed values.',
        'host',
      );
    case 'unanswered':
      return told(
        'Host ends the run',
        'The model’s question got no answer, so it could not go on.',
        'you',
      );
    case 'retry-limit': {
      const fault = abilitiesOf(setup.bot).flow === 'plan' ? 'was a sound plan' : 'fitted the form';
      return told('Host gives up', `In four tries, no reply ${fault}.`, 'host');
    }
    case 'last-step':
      return told('Host ends the run', 'The code had no step left, so the run ended.', 'host');
    case 'pass-limit': {
      const limit = count(setup.max_passes, 'model call');
      return told(
        'Host stops at the limit',
        `The run had reached its pass limit of ${limit}.`,
        'host',
      );
    }
    case 'token-budget': {
      const budget = count(setup.token_budget ?? 0, 'token');
      return told(
        'Host stops at the budget',
        `The run had used up its budget of ${budget}.`,
        'host',
      );
    }
    case 'reply-cut-off':
      return told('Host stops the run', 'A token limit cut the model’s reply short.', 'host');
    case 'cancelled':
      return told('Host cancels the run', 'You cancelled it; its steps so far are kept.', 'you');
    case 'error':
    case null:
      return outcome.status === 'interrupted'
        ? told('Host was interrupted', 'Passlight closed before this run had ended.')
        : told('Host stops on an error', 'The run could not go on.');
  }
}

/** Who wrote a run's answer, and how it is labelled. */
export function replyOf({ setup, outcome }: Run, { followsYourReply, lastReply }: MomentOf<'end'>) {
  const { flow } = abilitiesOf(setup.bot);
  // A workflow may answer with a template, or with what a tool has returned.
  const isHosts = flow === 'stages' && lastReply?.reply?.text !== outcome.answer;
  const writer = isHosts ? 'host' : followsYourReply ? 'you' : 'model';
  const author: keyof typeof WHOSE = flow === 'function' ? 'tool' : writer;
  const label = `${WHOSE[author]} ${outcome.stop_reason === 'unanswered' ? 'question' : 'answer'}`;
  return { author, label, tag: lastReply ? sourceTag(lastReply) : undefined };
}

/** The problem that stopped every lane, if there is one. It is shown once, above them all. */
export function sharedProblem(runs: Run[]): Problem | null {
  // A program has no model, so it does not share a model's troubles.
  const affected = runs.filter(({ setup, outcome }) => setup.model !== null || outcome.error);
  const first = affected[0]?.outcome.error;
  if (!first || affected.length < 2) return null;
  return affected.every((run) => run.outcome.error?.cause === first.cause) ? first : null;
}
