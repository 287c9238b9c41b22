// The words for what the host runs: tools, and the model's code.

import { abilitiesOf } from '../../../api/abilities';
import type { Author, Run, ScenarioInfo } from '../../../api/types';
import type { MomentOf } from '../moments';
import { inProgress, told, type Narration } from '../narration';
import type { CodeStep, ToolStep } from '../steps';
import { withServer } from '../tool-source';

const WHY: Partial<Record<Author, string>> = {
  model: 'the model asked for it',
  you: 'you sent the form',
};

export function narrateTool(
  moment: MomentOf<'tool'>,
  run: Run,
  scenario?: ScenarioInfo,
): Narration {
  const { step, inCode, decision } = moment;
  const tool = withServer(step.name, scenario);
  const { decided_by } = step.action;
  const decidedBy = decided_by === 'model' && moment.followsYourReply ? 'you' : decided_by;
  if (abilitiesOf(run.setup.bot).flow === 'function' && step.duration_ms !== null)
    return narrateProgram(step);
  if (isSurprise(moment, run) && step.duration_ms !== null) return narrateSurprise(step);
  if (decision?.decision === 'deny') {
    const sentence = `You denied it, so the host did not run ${tool}, and tells the model so.`;
    return told('Tool is not run', sentence, 'you');
  }
  const why = reasonFor(moment);

  if (inProgress(step, run)) {
    return told('Tool is running', `The host is running ${tool} because ${why}.`, decidedBy);
  }
  if (step.duration_ms === null) {
    return told('Tool call never ended', `The run stopped before ${tool} returned.`, decidedBy);
  }
  if (step.error && inCode) {
    return told(
      'Tool call fails',
      `The call to ${tool} failed, which raises an error in the code.`,
      decidedBy,
    );
  }
  if (step.error) return told('Tool call fails', afterFailure(moment, tool), decidedBy);
  const linked = step.action.links.length > 0 ? ', with the value in place of each reference' : '';
  return told('Tool returns', `The host ran ${tool} because ${why}${linked}.`, decidedBy);
}

function reasonFor({ step, inCode, decision, task, followsYourReply }: MomentOf<'tool'>): string {
  if (decision?.decision === 'edit') return 'the model asked for it, but with your arguments';
  if (decision) return 'it was asked for and you allowed it';
  if (followsYourReply && step.action.decided_by === 'model') {
    return inCode ? 'your code called it' : 'you asked for it in the model’s place';
  }
  if (inCode) return 'the model’s code called it';
  if (task?.worker.kind === 'tool') return `the model’s plan has it as the task “${task.id}”`;
  if (task) return `the sub-agent of “${task.id}” asked for it`;
  return WHY[step.action.decided_by] ?? 'the workflow’s code says so';
}

function afterFailure({ step, task, followsYourReply }: MomentOf<'tool'>, tool: string): string {
  if (task?.worker.kind === 'tool') {
    return `The call to ${tool} failed, and so has the task “${task.id}”. The review will see the error.`;
  }
  return step.action.decided_by === 'host'
    ? `The workflow’s call to ${tool} failed, so the error goes on to the later stages.`
    : followsYourReply
      ? `Your call to ${tool} failed, so the error goes on the stack.`
      : `The model’s call to ${tool} failed, so the error goes on the stack for it to read.`;
}

/** In a lane with a model, no other call of the user's stands outside every pass and stage. */
function isSurprise({ step, trail, decision }: MomentOf<'tool'>, { setup }: Run): boolean {
  const isYours = step.action.decided_by === 'you' && decision === null;
  return isYours && trail.length === 0 && setup.model !== null;
}

function narrateSurprise({ name, error }: ToolStep): Narration {
  return error
    ? told('Tool call fails', `You sent a surprise, but ${name} could not apply it here.`, 'you')
    : told(
        'Tool applies your surprise',
        `You sent a surprise, so the host ran ${name} before the model was called.`,
        'you',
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

export function narrateCode(step: CodeStep, run: Run): Narration {
  if (step.skipped && step.ending !== 'cancelled') {
    return told('Host skips the code', 'You gave its output, so the code did not run.', 'you');
  }
  return step.duration_ms === null && !inProgress(step, run)
    ? told('Host’s sandbox never finished', 'The run stopped before the code had ended.')
    : told(
        'Host runs the code',
        'The host took the Python out of the reply, and runs it in a sandbox where the tools are functions.',
        'model',
      );
}

export function narrateOutput(step: CodeStep): Narration {
  if (!step.error)
    return told('Code prints', 'Only what the code printed goes back to the model.', 'model');
  return step.ending === 'cancelled'
    ? told('Code is cancelled', 'You cancelled before the code had ended.', 'you')
    : told(
        'Code fails',
        'The code stopped on an error, which goes on the stack for the model to read.',
      );
}
