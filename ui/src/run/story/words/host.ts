// The words for what the host's own code does between calls.

import { AIDS } from '../../../api/rules';
import type { Recall } from '../../../api/types';
import { count } from '../../../kit/text/format';
import { told, type Narration } from '../narration';
import type { DecideStep, DisputeStep, HostStep } from '../steps';

const DECISIONS: Partial<Record<string, string>> = {
  'Counts the votes': 'Plain code counts the voters’ answers. No model takes part in that.',
  Routes:
    'Plain code looks at one value and takes the route written for it. The others do not run.',
  Checks: 'Plain code checks the result, and by that repeats the stage or moves on.',
};

export function narrateMessage(step: HostStep): Narration {
  // An aid's steps are named after it.
  const aid = Object.values(AIDS).find(({ title }) => title === step.name);
  const sentence = aid
    ? `${aid.summary} This is an aid, which the lane’s settings can switch off.`
    : 'The host itself wrote to the model, and put the message on the stack.';
  return told(labelOf(step), sentence, 'host');
}

export function narrateDecision(step: DecideStep): Narration {
  return told(labelOf(step), DECISIONS[step.name] ?? 'The host’s own code chose the way.', 'host');
}

export function narrateDispute(step: DisputeStep): Narration {
  const sentence = 'Plain code compared the reply with this lane’s result, and they disagree.';
  return told(labelOf(step), sentence, 'host');
}

export function narrateRecall({ memory, turns_sent, turns_left_out }: Recall): Narration {
  if (memory === 'off') {
    const sentence =
      'Memory is off, so the host sends no earlier turn. To the model, this is the first.';
    return told('Host sends no memory', sentence, 'host');
  }
  if (turns_left_out > 0) {
    const sent = turns_sent > 0 ? `the latest ${count(turns_sent, 'turn')}` : 'none';
    const sentence = `Not all earlier turns fit, so the host leaves out ${count(turns_left_out, 'turn')}, oldest first, and sends ${sent}.`;
    return told('Host trims the memory', sentence, 'host');
  }
  if (turns_sent === 0) {
    const sentence =
      'This stack had no part in the earlier turns, so there is nothing to send again.';
    return told('Host has nothing to resend', sentence, 'host');
  }
  const sentence = `The model keeps no memory, so the host puts ${count(turns_sent, 'earlier turn')} back on the stack.`;
  return told('Host resends earlier turns', sentence, 'host');
}

function labelOf({ name }: HostStep | DecideStep | DisputeStep): string {
  return `Host ${name.replace(/^./, (first) => first.toLowerCase())}`;
}
