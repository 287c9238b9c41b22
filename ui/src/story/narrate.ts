// The words for each moment: what happened, and who decided it.

import type { Author, Reply, Run, Setup, Step } from '../api/types';
import { count, list } from '../text/format';
import { narrateEnding } from './ending';
import type { AskStep, CodeStep, GroupStep, ModelStep, Moment, ToolStep } from './moments';
import { told, type Narration } from './narration';
import { fillsForm, flagOf, hasContent, holdsPython, isRefused } from './replies';

const WHY: Partial<Record<Author, string>> = {
  model: 'the model asked for it',
  you: 'you sent the form',
};

export function narrate(moment: Moment, run: Run): Narration {
  switch (moment.kind) {
    case 'prompt':
      return run.setup.bot === 'program'
        ? told(
            'You fill in a form',
            'A program cannot read a prompt, so it gets typed values.',
            'you',
          )
        : told(
            'You ask',
            'You wrote a prompt, and every lane with a model got the same words.',
            'you',
          );
    case 'model':
      return narrateModel(moment.step, moment.group, run);
    case 'fallback':
      return told(
        'Host changes the request',
        'The server would not take the request in this form, so the host asks again in another.',
        'host',
      );
    case 'tool':
      return narrateTool(moment.step, moment.inCode, run);
    case 'code':
      return narrateCode(moment.step, run);
    case 'output':
      return narrateOutput(moment.step, run);
    case 'host':
      return told(
        `Host ${moment.step.name.replace(/^./, (first) => first.toLowerCase())}`,
        'The host itself wrote to the model, and put the message on the stack.',
        'host',
      );
    case 'ask':
      return narrateAsk(moment.step, run);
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
  if (isRefused(step) && fillsForm(step, group, run.setup)) {
    const sentence =
      'The reply does not fit the form, so the host refuses it. A retry is sent the reason.';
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
  const flag = run.setup.switches.stop_rule === 'done-flag' && flagOf(reply);
  if (flag === 'done') {
    return told('Model says it is done', 'The model set its reply’s status to “done”.', 'model');
  }
  if (flag === 'question') {
    return told('Model has a question', 'The model set its reply’s status to “question”.', 'model');
  }
  if (run.setup.bot === 'structured') {
    const sentence = 'The reply fits the form. That makes it valid, which is not the same as true.';
    return told('Model fills in a form', sentence, 'host');
  }
  if (fillsForm(step, group, run.setup)) {
    const sentence = 'The workflow handed the model a form, and the model chose only the values.';
    return told('Model fills in a form', sentence, 'host');
  }
  if (group?.action.role === 'stage') {
    const sentence =
      'The workflow handed its results to the model, which only puts them into words.';
    return told('Model words the answer', sentence, 'host');
  }
  if (group) return narrateClosing(reply, run.setup);
  const sentence = 'The host called the model once, and it wrote an answer with no tool to help.';
  return told('Model answers', sentence, 'host');
}

/** A pass whose reply asks for no tool. What that means depends on the bot and its stop rule. */
function narrateClosing(reply: Reply, { bot, switches }: Setup): Narration {
  if (bot === 'code') {
    return holdsPython(reply)
      ? told(
          'Model writes code',
          'The model chose to write Python; it cannot run it itself.',
          'model',
        )
      : told('Model answers', 'The model chose to answer instead of writing code.', 'model');
  }
  if (switches.stop_rule === 'no-tool-call') {
    return told(
      'Model answers',
      'The model chose to answer instead of asking for a tool.',
      'model',
    );
  }
  const missing = switches.stop_rule === 'finish-tool' ? 'calls no tool' : 'has no flag';
  return told(
    'Model replies',
    `The reply ${missing}, so under this stop rule the loop goes on.`,
    'model',
  );
}

function narrateAsk(step: AskStep, run: Run): Narration {
  if (inProgress(step, run)) {
    return told(
      'You are asked',
      'The model has a question, and the run waits for your answer.',
      'model',
    );
  }
  return step.result === null
    ? told('You give no answer', 'The model asked a question, and no answer came.')
    : told(
        'You answer',
        'You answered the model’s question, and the host put that on the stack.',
        'you',
      );
}

function narrateCode(step: CodeStep, run: Run): Narration {
  return step.duration_ms === null && !inProgress(step, run)
    ? told('Host’s sandbox never finished', 'The run stopped before the code had ended.')
    : told(
        'Host runs the code',
        'The host took the Python out of the reply, and runs it in a sandbox where the tools are functions.',
        'model',
      );
}

function narrateOutput({ error }: CodeStep, run: Run): Narration {
  if (!error)
    return told('Code prints', 'Only what the code printed goes back to the model.', 'model');
  return run.outcome.status === 'cancelled' && error.cause.includes('cancelled')
    ? told('Code is cancelled', 'You cancelled before the code had ended.', 'you')
    : told(
        'Code fails',
        'The code stopped on an error, which goes on the stack for the model to read.',
      );
}

function narrateProgram({ name, error }: ToolStep): Narration {
  return error
    ? told('Function fails', `${name} would not take the values of your form.`, 'you')
    : told(
        'Function returns',
        `The host called ${name} with the values of your form. No model took part.`,
        'you',
      );
}

function narrateTool(step: ToolStep, inCode: boolean, run: Run): Narration {
  const decidedBy = step.action.decided_by;
  if (decidedBy === 'you' && step.duration_ms !== null) return narrateProgram(step);
  const byModel = decidedBy === 'model';
  const why = inCode
    ? 'the model’s code called it'
    : (WHY[decidedBy] ?? 'the workflow’s code says so');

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
  if (step.error && inCode) {
    return told(
      'Tool call fails',
      `The call to ${step.name} failed, which raises an error in the code.`,
      decidedBy,
    );
  }
  if (step.error) {
    const sentence = byModel
      ? `The model’s call to ${step.name} failed, so the error goes on the stack for it to read.`
      : `The workflow’s call to ${step.name} failed, so the error goes on to the reply stage.`;
    return told('Tool call fails', sentence, decidedBy);
  }
  const linked = step.action.links.length > 0 ? ', with the value in place of each reference' : '';
  return told('Tool returns', `The host ran ${step.name} because ${why}${linked}.`, decidedBy);
}
