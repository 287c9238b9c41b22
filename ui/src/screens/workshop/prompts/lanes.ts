// A scenario has a lane if scenario.toml has its table.

import type { JsonValue } from '../../../api/types';
import { withName } from '../../../kit/text/names';
import type { Spot } from '../draft/spot';
import { newStage } from '../stages/kinds';

/** It starts from the plain call's prompt, which says what the task is. */
export function addLane(root: Spot, bot: string): void {
  const system = root.at('plain', 'system').text;
  const fields: JsonValue = { answer: { type: 'string', description: 'the answer' } };
  if (bot === 'workflow') root.at(bot).append(newStage('reply', []));
  else root.at(bot).set(bot === 'structured' ? { system, fields } : { system });
  suggest(root, bot, true);
}

export function removeLane(root: Spot, bot: string): void {
  root.at(bot).set(null);
  if (bot === 'workflow') root.at('workflow_claim').set(null);
  suggest(root, bot, false);
}

function suggest(root: Spot, bot: string, isIn: boolean): void {
  const suggested = root.at('suggested_bots');
  if (suggested.exists) suggested.setNames(withName(suggested.names, bot, isIn));
}
