// The words for a run that another tool recorded. They claim no more than its trace shows.

import type { Run } from '../../../api/types';
import { list } from '../../../kit/text/format';
import { isUnanswered } from '../imported';
import { strandOf, type Moment, type MomentOf } from '../moments';
import { told, type Narration } from '../narration';
import { hasContent } from '../replies';
import type { HostStep, SpanStep } from '../steps';

/** `null` where the usual words hold. */
export function narrateImported(moment: Moment, run: Run): Narration | null {
  switch (moment.kind) {
    case 'prompt':
      return run.setup.prompt
        ? told('User asks', 'The trace begins with this prompt.', 'you')
        : told('Run begins', 'The trace does not record a prompt.');
    case 'model':
      return narrateModel(moment);
    case 'tool':
      return narrateTool(moment);
    case 'host':
      return narrateMessage(moment.step);
    case 'task-failure':
      return told('Agent fails', `The trace records an error for ${moment.step.name}.`);
    case 'end':
      return narrateEnding(run);
    default:
      return null;
  }
}

export function narrateUser(): Narration {
  const sentence = 'The host put this message from the user on the stack, for the next model call.';
  return told('User writes', sentence, 'you');
}

export function narrateSpan({ error }: SpanStep): Narration {
  const sentence = 'This span is neither a model call nor a tool call. The Raw tab has all of it.';
  return told(error ? 'Host’s span fails' : 'Host records a span', sentence);
}

export function narrateDelegation({ step, toAgent }: MomentOf<'delegate'>): Narration {
  const { name, action } = step;
  return toAgent
    ? told(
        'Host starts a sub-agent',
        `${name} runs an agent of its own, with its own stack. Its steps come next, and then its result.`,
        action.decided_by,
      )
    : told(
        'Host starts a tool',
        `${name} has steps of its own. They come next, and then its result.`,
        action.decided_by,
      );
}

function narrateModel(moment: MomentOf<'model'>): Narration {
  const { reply, error } = moment.step;
  if (error) return told('Model call fails', 'The trace records an error for this model call.');
  if (reply?.cut_off) {
    return told('Model is cut off', 'A token limit ended the reply before the model did.');
  }
  if (!reply || !hasContent(reply)) {
    return told('Model is called', 'The trace records this call, but no text of its reply.');
  }
  const names = [...new Set(reply.tool_calls.map(({ name }) => name))];
  if (names.length > 0) {
    const label = `Model asks for ${reply.tool_calls.length > 1 ? 'tools' : 'a tool'}`;
    const sentence = `The model chose to ask for ${list(names)}; it cannot run anything itself.`;
    return told(label, sentence, 'model');
  }
  const whose = strandOf(moment) ? 'This agent’s model' : 'The model';
  return told('Model replies', `${whose} replied in text, with no tool call.`, 'model');
}

function narrateTool({ step }: MomentOf<'tool'>): Narration {
  const { name, error, result, action } = step;
  const wasAskedFor = action.decided_by === 'model';
  const decidedBy = wasAskedFor ? 'model' : null;
  if (isUnanswered(step)) {
    const sentence = `The model asked for ${name}, but nothing in the trace shows that it ran.`;
    return told('Tool has no result', sentence, decidedBy);
  }
  if (error) return told('Tool call fails', `The call to ${name} ended in an error.`, decidedBy);
  const ran = `The host ran ${name}${wasAskedFor ? ' because the model asked for it' : ''}.`;
  return result === null
    ? told('Tool runs', `${ran} The trace does not hold its result.`, decidedBy)
    : told('Tool returns', ran, decidedBy);
}

function narrateMessage({ name }: HostStep): Narration {
  return name === 'Observation'
    ? told(
        'Host reports back',
        'The host told the model what had happened. The trace ties it to no tool call.',
        'host',
      )
    : told('Host adds a message', 'The host itself wrote to the model, on the stack.', 'host');
}

function narrateEnding({ outcome }: Run): Narration {
  if (outcome.error) return told('Run fails', 'The trace ends in an error.');
  return outcome.answer
    ? told('Trace ends', 'The trace ends with this answer. Passlight does not judge it.')
    : told('Trace ends', 'The trace has no further step, and no closing answer.');
}
