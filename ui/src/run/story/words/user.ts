// The words for the user's own part.

import { abilitiesOf } from '../../../api/abilities';
import type { Run, ScenarioInfo, Setup } from '../../../api/types';
import { hasScenario } from '../imported';
import type { MomentOf } from '../moments';
import { inProgress, told, type Narration } from '../narration';
import type { AskStep } from '../steps';
import { withServer } from '../tool-source';

/** Whether the run began from a form. A follow-up may reach a program as words alone. */
export function isForm({ bot, facts }: Setup): boolean {
  return abilitiesOf(bot).flow === 'function' && facts !== null;
}

export function narratePrompt(setup: Setup): Narration {
  if (isForm(setup)) {
    const sentence = 'A program cannot read a prompt, so it gets typed values.';
    return told('You fill in a form', sentence, 'you');
  }
  if (!hasScenario(setup)) {
    const sentence =
      'This is the prompt of an imported trace. The run begins midway, with the stack of one of its model calls.';
    return told('User asks', sentence, 'you');
  }
  if (setup.parent?.kind === 'prompt') {
    const sentence = 'You changed the prompt of the parent run, so every step runs afresh.';
    return told('You ask otherwise', sentence, 'you');
  }
  if (setup.turn > 0) {
    const sentence = 'A model knows of the earlier turns only what the host sends it again.';
    return told('You follow up', sentence, 'you');
  }
  const sentence = 'You wrote a prompt, and every lane with a model got the same words.';
  return told('You ask', sentence, 'you');
}

export function narrateAsk(step: AskStep, run: Run): Narration {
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

export function narrateApproval(
  { step, decision }: MomentOf<'approve'>,
  run: Run,
  scenario?: ScenarioInfo,
): Narration {
  const tool = withServer(step.action.tool, scenario);
  if (inProgress(step, run)) {
    const sentence = `${tool} needs approval, so the host holds the call until you allow, edit or deny it.`;
    return told('You are asked to approve', sentence, 'host');
  }
  switch (decision?.decision) {
    case 'allow':
      return told(
        'You allow the call',
        `The model can only ask for ${tool}. You let the host run it.`,
        'you',
      );
    case 'edit':
      return told(
        'You edit the call',
        `You let the host run ${tool}, but with other arguments.`,
        'you',
      );
    case 'deny':
      return told(
        'You deny the call',
        `The model can only ask for ${tool}, and you said no.`,
        'you',
      );
    case undefined:
      return told('You give no decision', `The run stopped while ${tool} waited for approval.`);
  }
}
