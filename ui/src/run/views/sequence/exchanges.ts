// Each moment as the messages that pass between you, the host, the model and the tools.

import type { Author, Output, Run } from '../../../api/types';
import { count } from '../../../kit/text/format';
import { withoutImages } from '../../../kit/text/images';
import { callLine, fieldsOf, inline, inWords, parseJson } from '../../../kit/text/json';
import { isImported, isImportedStep, isUnanswered } from '../../story/imported';
import { hasFailed, stepOf, type Moment, type MomentOf } from '../../story/moments';
import { pauseOf } from '../../story/narration';
import { sourcedIn } from '../../story/result-source';
import {
  hasYourInput,
  hasYourOutput,
  isReplayed,
  isScriptedStep,
  isSeated,
  sourceTag,
} from '../../story/sources';
import type { ModelStep, ToolStep } from '../../story/steps';
import { narrate } from '../../story/words/narrate';
import { isForm } from '../../story/words/user';

/** What the host does by itself goes from the host to the host. */
export interface Exchange {
  from: Author;
  to: Author;
  caption: string;
  text: string;
  /** Who wrote it, if that is not the sender. */
  author?: Author;
  isAnswer?: boolean;
  failed?: boolean;
}

type Asked = Pick<Exchange, 'caption' | 'text'>;

export function exchangesOf(moment: Moment, run: Run): Exchange[] {
  const exchanges = untagged(moment, run);
  const step = moment.kind === 'end' ? moment.lastReply : stepOf(moment);
  const tag = step && sourceTag(step)?.toLowerCase();
  if (!step || !tag) return exchanges;
  // A script or an edit can stand behind one half of a round trip and not the other.
  const isTagged = (index: number) =>
    isReplayed(step) ||
    (index === 0 && hasYourInput(step)) ||
    (index === exchanges.length - 1 && (isScriptedStep(step) || hasYourOutput(step)));
  return exchanges.map((each, index) =>
    isTagged(index) ? { ...each, caption: `${each.caption} (${tag})` } : each,
  );
}

function untagged(moment: Moment, run: Run): Exchange[] {
  switch (moment.kind) {
    case 'prompt':
      return isForm(run.setup)
        ? [{ from: 'you', to: 'host', caption: 'form', text: inWords(run.setup.facts) }]
        : [{ from: 'you', to: 'host', caption: 'prompt', text: run.setup.prompt }];
    case 'model':
    case 'fallback': {
      const { message_count, protocol } = moment.step.action;
      const stack = message_count > 0 ? count(message_count, 'message') : 'unrecorded messages';
      const text = stack + (protocol ? ' and the tools' : '');
      return roundTrip(moment.step, 'model', { caption: 'sends', text }, run);
    }
    case 'tool': {
      const text = callLine(moment.step.name, moment.step.action.arguments);
      if (moment.decision?.decision === 'deny') return [note('does not run it', text)];
      if (isUnanswered(moment.step)) return [note('has no result for', text)];
      const caption = moment.inCode ? 'call from the code' : 'call';
      const exchanges = roundTrip(moment.step, 'tool', { caption, text }, run);
      return moment.hasBegun ? exchanges.slice(1) : exchanges;
    }
    case 'delegate': {
      const text = callLine(moment.step.name, moment.step.action.arguments);
      return [{ from: 'host', to: 'tool', caption: 'call', text }];
    }
    case 'user': {
      const { text, images } = moment.step.action;
      const words = [text, ...images.map(() => '[image]')].join(' ');
      return [{ from: 'you', to: 'host', caption: 'message', text: words }];
    }
    case 'ask': {
      const { action, result } = moment.step;
      const answer = result === null ? null : { caption: 'answer', text: inline(result) };
      return withYou({ caption: 'question', text: action.question }, answer);
    }
    case 'approve': {
      const { tool, arguments: given } = moment.step.action;
      return withYou({ caption: 'may it run?', text: callLine(tool, given) }, decisionOf(moment));
    }
    case 'end':
      return [ending(moment, run)];
    default: {
      const caption = narrate(moment, run).label.replace(/^Host(’s)? /, '');
      const author = moment.kind === 'output' ? outputAuthor(moment) : undefined;
      return [{ ...note(caption, detailOf(moment)), author, failed: hasFailed(moment) }];
    }
  }
}

/** A call and its outcome. What the user gave comes from the user, and never from the model or tool. */
function roundTrip(step: ModelStep | ToolStep, other: Author, asked: Asked, run: Run): Exchange[] {
  const pause = pauseOf(step, run);
  if (step.paused === 'before') return [note(pause ? 'paused before' : 'never sent', asked.text)];
  const hasOutcome = step.duration_ms !== null || step.paused === 'after';
  const answer = (from: Author, output: Output): Exchange => {
    const said = outcomeOf(output, step);
    const inPlace = from === other || step.ending === 'cancelled';
    const caption = inPlace ? said.caption : `${said.caption}, as the ${other}`;
    return { from, to: 'host', ...said, caption, isAnswer: true, failed: output.error !== null };
  };

  if (step.skipped && !hasYourOutput(step)) return [note('never sent', asked.text)];
  if (step.skipped) return [note('does not send', asked.text), answer('you', step)];
  const called = isSeated(step) || step.paused === 'seat' ? 'you' : other;
  const call: Exchange = { from: 'host', to: called, ...asked };
  if (!hasOutcome) return [call];
  if (!step.original_output) return [call, answer(called, step)];
  return [call, answer(called, step.original_output), answer('you', step)];
}

function outcomeOf({ reply, result, error }: Output, step: ModelStep | ToolStep): Asked {
  if (error) return { caption: step.turned_down ? 'turned down' : 'error', text: error.cause };
  if (!reply && result === null && isImportedStep(step))
    return { caption: 'result', text: 'not in the trace' };
  if (!reply) {
    const { source, value } = sourcedIn(step, result);
    const caption = source ? `${source.live ? 'live' : 'sample'} data` : 'result';
    return { caption, text: inWords(value) || JSON.stringify(value) };
  }
  const calls = reply.tool_calls.map((call) => callLine(call.name, call.arguments));
  if (calls.length === 0) return { caption: 'reply', text: readable(reply.text) };
  return { caption: 'asks for', text: calls.join(', ') };
}

/** A filled-in form reads better without its quotes and braces. */
function readable(text: string): string {
  const form = parseJson(text);
  return form && fieldsOf(form)?.length ? inWords(form) : withoutImages(text);
}

function withYou(asked: Asked, answer: Asked | null): Exchange[] {
  const question: Exchange = { from: 'host', to: 'you', ...asked };
  return answer ? [question, { from: 'you', to: 'host', ...answer, isAnswer: true }] : [question];
}

function decisionOf({ decision, step }: MomentOf<'approve'>): Asked | null {
  if (!decision) return null;
  if (decision.decision === 'allow') return { caption: 'allow', text: '' };
  if (decision.decision === 'deny') return { caption: 'deny', text: decision.reason ?? '' };
  return { caption: 'edit', text: callLine(step.action.tool, decision.arguments) };
}

function ending(moment: Moment, run: Run): Exchange {
  const { answer, error, stop_reason } = run.outcome;
  const back = { from: 'host', to: 'you', isAnswer: true } as const;
  if (answer !== null && stop_reason !== 'unanswered') {
    return { ...back, caption: 'answer', text: readable(answer) };
  }
  if (isImported(run.setup) && !error) return note('trace ends', '');
  const text = error?.cause ?? narrate(moment, run).sentence;
  return { ...back, caption: 'no answer', text, failed: true };
}

function detailOf(moment: Moment): string {
  const step = stepOf(moment);
  if (!step) return '';
  const { action, error, result, notes } = step;
  if (error && hasFailed(moment)) return error.cause;
  if (moment.kind === 'output') return inline(result ?? '');
  if (moment.task?.worker.kind === 'agent' && moment.kind === 'handover') {
    return moment.task.worker.description;
  }
  switch (action.kind) {
    case 'host':
    case 'decide':
    case 'dispute':
      return action.text;
    case 'span':
      return step.name;
    case 'code':
      return action.source;
    case 'plan':
      return action.tasks.map(({ task }) => task.id).join(', ');
    case 'terminate':
      return action.agents.join(', ');
    case 'recall':
      return `${count(action.turns_sent, 'turn')} sent, ${action.turns_left_out} left out`;
    default:
      return notes.join(' ');
  }
}

function outputAuthor({ step }: MomentOf<'code' | 'output'>): Author {
  return hasYourOutput(step) ? 'you' : 'tool';
}

function note(caption: string, text: string): Exchange {
  return { from: 'host', to: 'host', caption, text };
}
