// A scenario has a lane if scenario.toml has its table.

import { abilitiesOf } from '../../../api/abilities';
import type { Bot, JsonValue } from '../../../api/types';
import { withName } from '../../../kit/text/names';
import type { Spot } from '../draft/spot';
import { newStage } from '../stages/kinds';

/** It starts from the plain call's prompt, which says what the task is. */
export function addLane(root: Spot, bot: Bot): void {
  const system = root.at('plain', 'system').text;
  const fields: JsonValue = { answer: { type: 'string', description: 'the answer' } };
  if (abilitiesOf(bot).flow === 'stages') root.at(bot).append(newStage('reply', []));
  else root.at(bot).set(abilitiesOf(bot).answers_with_form ? { system, fields } : { system });
  suggest(root, bot, true);
}

export function removeLane(root: Spot, bot: Bot): void {
  root.at(bot).set(null);
  if (abilitiesOf(bot).flow === 'stages') {
    for (const key of ['workflow_answer', 'workflow_claim']) root.at(key).set(null);
  }
  suggest(root, bot, false);
}

function suggest(root: Spot, bot: Bot, isIn: boolean): void {
  const suggested = root.at('suggested_bots');
  if (suggested.exists) suggested.setNames(withName(suggested.names, bot, isIn));
}
