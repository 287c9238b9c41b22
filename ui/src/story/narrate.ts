// The words for each moment: what happened, and who decided it.

import type { Reply, Run, Step } from '../api/types';
import { count, list } from '../text/format';
import { narrateEnding } from './ending';
import type { GroupStep, ModelStep, Moment, ToolStep } from './moments';
import { told, type Narration } from './narration';

export function narrate(moment: Moment, run: Run): Narration {
  switch (moment.kind) {
    case 'ask':
      return told('You ask', 'You wrote a prompt, and every lane got the same words.', 'you');
    case 'model':
      return narrateModel(moment.step, moment.group, run);
    case 'fallback':
      return told(
        'Host changes the request',
        'The server would not take the request in this form, so the host asks again in another.',
        'host',
      );
    case 'tool':
      return narrateTool(moment.step, run);
    case 'skip':
      return told('Host skips this stage', 'The workflow’s own code skipped this stage.', 'host');
    case 'end':
      return narrateEnding(run);
  }
}

export function groupTitle({ action, name }: GroupStep): string {
  return action.role === 'pass' ? `Pass ${action.number}` : `Stage ${action.number} · ${name}`;
}

export function inProgress(step: Step, run: Run): boolean {
  return step.duration_ms === null && run.outcome.status === 'running';
}

/** A workflow's first stage is its form, even where the server takes no schema. */
export function fillsForm({ action }: ModelStep, group: GroupStep | null): boolean {
  const inFirstStage = group?.action.role === 'stage' && group.action.number === 1;
  return inFirstStage || (action.schema !== null && action.protocol === null);
}

export function hasContent({ text, reasoning, tool_calls, raw }: Reply): boolean {
  return Boolean(text.trim() || reasoning || raw) || tool_calls.length > 0;
}

function narrateModel(step: ModelStep, group: GroupStep | null, run: Run): Narration {
  const { reply, error } = step;
  if (inProgress(step, run)) {
    const stack = count(step.action.message_count, 'message');
    return told('Model is called', `The host sent ${stack} to the model, and waits for its reply.`);
  }
  if (step.duration_ms === null) {
    return told('Model call never ended', 'The run stopped before the model had replied.');
  }
  if (run.outcome.status === 'cancelled' && error?.cause.includes('cancelled')) {
    return told('Model call is cancelled', 'You cancelled before the model had finished.', 'you');
  }
  // A refusal is addressed to the model, so unlike a fault it has no remedy for the user.
  if (reply && error && !error.remedy && fillsForm(step, group)) {
    const sentence = 'The model filled in the form, but the host could not accept it.';
    return told('Model’s form is refused', sentence, 'host');
  }
  if (error || !reply) {
    const sentence =
      reply && hasContent(reply)
        ? 'The model began a reply but did not complete it. What had arrived is kept.'
        : 'The host called the model, but no complete reply came back.';
    return told('Model call fails', sentence);
  }
  if (reply.cut_off) {
    return told('Model is cut off', 'A token limit ended the reply before the model did.');
  }
  if (reply.tool_calls.length > 0) {
    const names = list([...new Set(reply.tool_calls.map((call) => call.name))]);
    const label = `Model asks for ${reply.tool_calls.length > 1 ? 'tools' : 'a tool'}`;
    const sentence =
      step.action.protocol === 'prompt'
        ? `The model chose to ask for ${names} in plain text, which the host read as a call.`
        : `The model chose to ask for ${names}; it cannot run anything itself.`;
    return told(label, sentence, 'model');
  }
  if (fillsForm(step, group)) {
    const sentence = 'The workflow handed the model a form, and the model chose only the values.';
    return told('Model fills in a form', sentence, 'host');
  }
  if (group?.action.role === 'stage') {
    const sentence =
      'The workflow handed its results to the model, which only puts them into words.';
    return told('Model words the answer', sentence, 'host');
  }
  if (group) {
    return told(
      'Model answers',
      'The model chose to answer instead of asking for a tool.',
      'model',
    );
  }
  const sentence = 'The host called the model once, and it wrote an answer with no tool to help.';
  return told('Model answers', sentence, 'host');
}

function narrateTool(step: ToolStep, run: Run): Narration {
  const decidedBy = step.action.decided_by;
  const byModel = decidedBy === 'model';
  const why = byModel ? 'the model asked for it' : 'the workflow’s code says so';

  if (inProgress(step, run)) {
    return told('Tool is running', `The host is running ${step.name} because ${why}.`, decidedBy);
  }
  if (step.duration_ms === null) {
    return told(
      'Tool call never ended',
      `The run stopped before ${step.name} returned.`,
      decidedBy,
    );
  }
  if (step.error) {
    const sentence = byModel
      ? `The model’s call to ${step.name} failed, so the error goes on the stack for it to read.`
      : `The workflow’s call to ${step.name} failed, so the error goes on to the reply stage.`;
    return told('Tool call fails', sentence, decidedBy);
  }
  return told('Tool returns', `The host ran ${step.name} because ${why}.`, decidedBy);
}
