// The words for a model call.

import { abilitiesOf } from '../../../api/abilities';
import type { Reply, Run, Setup } from '../../../api/types';
import { count, list } from '../../../kit/text/format';
import type { Moment, MomentOf } from '../moments';
import { inProgress, told, type Narration } from '../narration';
import { fillsForm, flagOf, hasContent, holdsPython, plansIn, usesFlag } from '../replies';
import { innermost } from '../trail';
import { narratePhase } from './planner';

export function narrateModel(moment: MomentOf<'model'>, run: Run): Narration {
  const { step, trail } = moment;
  const { reply, error } = step;
  if (inProgress(step, run)) {
    const stack = count(step.action.message_count, 'message');
    return told('Model is called', `The host sent ${stack} to the model, and waits for its reply.`);
  }
  if (step.duration_ms === null) {
    return told('Model call never ended', 'The run stopped before the model had replied.');
  }
  if (step.ending === 'cancelled') {
    return told('Model call is cancelled', 'You cancelled before the model had finished.', 'you');
  }
  if (step.ending === 'unfit' && plansIn(moment)) {
    const sentence = 'The host checked the plan and found a fault, so it sends it back for repair.';
    return told('Model’s plan is refused', sentence, 'host');
  }
  if (step.ending === 'unfit' && fillsForm(moment.step)) {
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
  const flag = usesFlag(run.setup) && flagOf(reply);
  if (flag === 'done') {
    return told('Model says it is done', 'The model set its reply’s status to “done”.', 'model');
  }
  if (flag === 'question') {
    return told('Model has a question', 'The model set its reply’s status to “question”.', 'model');
  }
  if (abilitiesOf(run.setup.bot).answers_with_form) {
    const sentence = 'The reply fits the form. That makes it valid, which is not the same as true.';
    return told('Model fills in a form', sentence, 'host');
  }
  const group = trail.at(-1);
  if (group?.action.role === 'pass') return narrateClosing(moment, reply, run.setup);
  if (group?.action.role === 'phase') return narratePhase(group.name, moment);
  if (group) return narrateStage(moment, run.setup);
  const sentence = 'The host called the model once, and it wrote an answer with no tool to help.';
  return told('Model answers', sentence, 'host');
}

function narrateStage(moment: MomentOf<'model'>, setup: Setup): Narration {
  const { trail } = moment;
  const voter = innermost(trail, 'branch');
  if (voter) {
    const sentence = `The workflow asks several voters at once, and none sees the others. This one is “${voter.name}”.`;
    return told('Model votes', sentence, 'host');
  }
  if (innermost(trail, 'try')) {
    const sentence =
      'The model makes an attempt, and the workflow’s check will say if it is enough.';
    return told('Model has a try', sentence, 'host');
  }
  if (fillsForm(moment.step)) {
    const sentence = 'The workflow handed the model a form, and the model chose only the values.';
    return told('Model fills in a form', sentence, 'host');
  }
  if ((trail[0]?.action.number ?? 0) < setup.stages.length) {
    const sentence = 'The model writes this stage’s text, and the workflow hands it to the next.';
    return told('Model does a stage', sentence, 'host');
  }
  const sentence =
    trail.length > 1
      ? 'The route chose the instructions, and the model only puts the answer into words.'
      : 'The workflow handed its results to the model, which only puts them into words.';
  return told('Model words the answer', sentence, 'host');
}

/** A pass whose reply asks for no tool. What that means depends on the bot and its stop rule. */
function narrateClosing({ task }: Moment, reply: Reply, { bot, switches }: Setup): Narration {
  if (task) {
    const sentence = `The sub-agent asked for no tool, so its reply is the result of “${task.id}”.`;
    return told('Sub-agent reports', sentence, 'model');
  }
  if (abilitiesOf(bot).writes_code) {
    return holdsPython(reply)
      ? told(
          'Model writes code',
          'The model chose to write Python; it cannot run it itself.',
          'model',
        )
      : told('Model answers', 'The model chose to answer instead of writing code.', 'model');
  }
  if ((switches.stop_rule ?? 'no-tool-call') === 'no-tool-call') {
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
