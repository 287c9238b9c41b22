// Which line of a bot's source a moment comes from. The engine has recorded that for each step.

import type { BotSource, Line, Run } from '../../../api/types';
import { isSame } from '../../../kit/text/same';
import { stepOf, type Moment } from '../../story/moments';

type Lit = Pick<Line, 'bot' | 'number'>;

/** The moment's line, after those that called it: a sub-agent runs inside its planner's line. */
export function linesAt(moments: Moment[], position: number, run: Run, source: BotSource): Lit[] {
  const moment = moments[position];
  const own = (number: number | null) => (number ? [{ bot: run.setup.bot, number }] : []);
  if (!moment) return [];
  switch (moment.kind) {
    case 'prompt':
      return own(source.start);
    case 'skip':
      return own(source.skip);
    case 'output':
      return own(source.output);
    case 'end': {
      const exit = source.exits.find(([reason]) => reason === run.outcome.stop_reason);
      return exit ? own(exit[1]) : linesAt(moments, position - 1, run, source);
    }
  }
  const step = stepOf(moment);
  const tasks = moment.trail.filter(({ action }) => action.role === 'task');
  // A tool task's call is on the line that began the task, which is then named once.
  const callers = tasks.filter((task) => task !== tasks.at(-1) || !isSame(task.line, step?.line));
  return [...callers, step].flatMap((each) => each?.line ?? []);
}
