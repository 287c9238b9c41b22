// The words for a step that is paused, or that the user has had a hand in.

import type { Reply, Run, Step } from '../../../api/types';
import { count, list } from '../../../kit/text/format';
import { stepOf, type Moment } from '../moments';
import { pauseOf, told, type Narration } from '../narration';
import {
  hasYourInput,
  hasYourOutput,
  isReplayed,
  isSeated,
  isStoodInFor,
  neverRan,
} from '../sources';
import type { CodeStep, ModelStep, ToolStep } from '../steps';
import type { Paused } from '../waiting';

/** Completes "The lane is paused …". */
export function describePause({ step, pause }: Paused): string {
  const who = { model: 'the model', code: 'the code', tool: step.name }[step.action.kind];
  const isModel = step.action.kind === 'model';
  if (pause !== 'after') return `before ${who} ${isModel ? 'is called' : 'runs'}`;
  return `after ${who} has ${step.error ? 'failed' : isModel ? 'replied' : 'run'}`;
}

export function narratePause(moment: Moment, run: Run): Narration | null {
  const step = stepOf(moment);
  const pause = step && pauseOf(step, run);
  if (!pause) return null;
  if (moment.kind === 'model' && pause !== 'after') {
    const stack = count(moment.step.action.message_count, 'message');
    return pause === 'seat'
      ? told('You are the model', `The host has sent you ${stack}, and waits for your reply.`)
      : told('Model is about to be called', `The run is paused, with ${stack} ready to send.`);
  }
  if (pause === 'seat') {
    const sentence = `Passlight does not have ${step.name}, so the run waits for you to give its result.`;
    return told('Tool waits for you', sentence, 'model');
  }
  if (pause === 'before') {
    return moment.kind === 'code'
      ? told('Host is about to run the code', 'The run is paused, and the code has not run yet.')
      : told('Tool is about to run', `The run is paused, and ${step.name} has not run yet.`);
  }
  // The output of code is a moment of its own.
  if (moment.kind === 'code') return null;
  const [who, did, output] =
    moment.kind === 'model'
      ? ['Model', 'replied', 'reply']
      : moment.kind === 'output'
        ? ['Code', 'run', 'output']
        : ['Tool', 'returned', 'result'];
  return told(
    `${who} has ${step.error ? 'failed' : did}`,
    `The run is paused before the host acts on this ${step.error ? 'error' : output}, so you can still replace it.`,
  );
}

/** For a step that was still waiting to begin when its run was cancelled or interrupted. */
export function narrateUnrun(moment: Moment): Narration | null {
  const step = stepOf(moment);
  if (!step || !(neverRan(step) || step.paused === 'before' || step.paused === 'seat')) return null;
  const sentence = 'The run stopped while this step waited for you.';
  if (moment.kind === 'model') return told('Model is not called', sentence);
  return told(moment.kind === 'tool' ? 'Tool is not run' : 'Code is not run', sentence);
}

/** For a step whose output is the user's, and not that of a model, a tool or the code. */
export function narrateYourOutput(moment: Moment): Narration | null {
  const step = stepOf(moment);
  if (!step || !hasYourOutput(step) || step.ending === 'cancelled') return null;
  if (moment.kind === 'model' && moment.step.reply)
    return yourReply(moment.step, moment.step.reply);
  if (moment.kind === 'tool') return yourResult(moment.step, moment.step.name);
  if (moment.kind === 'output') return yourResult(moment.step, 'the code');
  return null;
}

function yourReply(step: ModelStep, { tool_calls }: Reply): Narration {
  if (step.ending === 'unfit') {
    const sentence = 'The host checked your reply as it would a model’s, and sends it back.';
    return told('Your reply is refused', sentence, 'host');
  }
  const tools = list([...new Set(tool_calls.map(({ name }) => name))]);
  if (isSeated(step)) {
    const sentence = tools
      ? `In the model’s seat, you asked for ${tools}; only the host can run it.`
      : 'You replied in the model’s seat, and the host cannot tell the difference.';
    return told(`You ${tools ? 'ask for a tool' : 'reply'}, as the model`, sentence, 'you');
  }
  const what = tools ? `a call of ${tools}` : 'a reply';
  return step.original_output
    ? told('You replace the reply', `You put ${what} in place of the model’s own.`, 'you')
    : told('You write the reply', `You wrote ${what} yourself, so no model was called.`, 'you');
}

function yourResult(step: ToolStep | CodeStep, source: string): Narration {
  const output = step.action.kind === 'code' ? 'output' : 'result';
  const yours = step.error ? 'your error' : `your ${output}`;
  const sentence = isStoodInFor(step)
    ? `Passlight does not have ${source}, so the host goes on with ${yours}.`
    : step.skipped
      ? `The host did not run ${source}, and goes on with ${yours} as if it had.`
      : `The host ran ${source}, but goes on with ${yours} in place of the real ${output}.`;
  if (step.error) return told('You make it fail', sentence, 'you');
  return told(`You ${step.original_output ? 'replace' : 'give'} the ${output}`, sentence, 'you');
}

/** Corrects the usual words where they would credit the model or a live call with too much. */
export function withSources(usual: Narration, moment: Moment): Narration {
  const step = stepOf(moment);
  let { sentence, decidedBy } = usual;
  if (step && hasYourInput(step) && ['model', 'tool', 'code'].includes(moment.kind)) {
    sentence = `${sentence} You had edited ${inputOf(step)}.`;
    if (moment.kind !== 'model') decidedBy = 'you';
  }
  if (decidedBy === 'model' && moment.followsYourReply) {
    sentence = `${sentence} The reply behind this was yours.`;
    decidedBy = 'you';
  }
  if (step && isReplayed(step))
    sentence = `Replayed from the parent run: ${inMidSentence(sentence)}`;
  return told(usual.label, sentence, decidedBy);
}

function inputOf({ action }: Step): string {
  if (action.kind === 'model') return 'the messages';
  return action.kind === 'code' ? 'the code' : 'the arguments';
}

function inMidSentence(sentence: string): string {
  return sentence.replace(/^./, (first) => first.toLowerCase());
}
