// The words for each moment: what happened, and who decided it.

import type { Run, ScenarioInfo } from '../../../api/types';
import { narrateEnding } from '../ending';
import { isImported } from '../imported';
import type { Moment } from '../moments';
import { told, type Narration } from '../narration';
import { narratePause, narrateUnrun, narrateYourOutput, withSources } from './debugging';
import { narrateDecision, narrateDispute, narrateMessage, narrateRecall } from './host';
import { narrateDelegation, narrateImported, narrateSpan, narrateUser } from './imported';
import { narrateModel } from './model';
import { narrateHandover, narratePlan, narrateTaskFailure, narrateTermination } from './planner';
import { narrateCode, narrateOutput, narrateTool } from './tool';
import { narrateApproval, narrateAsk, narratePrompt } from './user';

/** With the run's scenario, a sentence can say which MCP server a tool is on. */
export function narrate(moment: Moment, run: Run, scenario?: ScenarioInfo): Narration {
  if (isImported(run.setup)) return narrateImported(moment, run) ?? narrateAsUsual(moment, run);
  return (
    narratePause(moment, run) ??
    narrateUnrun(moment) ??
    withSources(narrateYourOutput(moment) ?? narrateAsUsual(moment, run, scenario), moment)
  );
}

function narrateAsUsual(moment: Moment, run: Run, scenario?: ScenarioInfo): Narration {
  switch (moment.kind) {
    case 'prompt':
      return narratePrompt(run.setup);
    case 'model':
      return narrateModel(moment, run);
    case 'fallback':
      return told(
        'Host changes the request',
        'The server would not take the request in this form, so the host asks again in another.',
        'host',
      );
    case 'tool':
      return narrateTool(moment, run, scenario);
    case 'code':
      return narrateCode(moment.step, run);
    case 'output':
      return narrateOutput(moment.step);
    case 'host':
      return narrateMessage(moment.step);
    case 'ask':
      return narrateAsk(moment.step, run);
    case 'approve':
      return narrateApproval(moment, run, scenario);
    case 'decide':
      return narrateDecision(moment.step);
    case 'dispute':
      return narrateDispute(moment.step);
    case 'recall':
      return narrateRecall(moment.step.action);
    case 'plan':
      return narratePlan(moment);
    case 'handover':
      return narrateHandover(moment);
    case 'task-failure':
      return narrateTaskFailure(moment);
    case 'terminate':
      return narrateTermination(moment);
    case 'skip':
      return told('Host skips this stage', 'The workflow’s own code skipped this stage.', 'host');
    case 'user':
      return narrateUser();
    case 'span':
      return narrateSpan(moment.step);
    case 'delegate':
      return narrateDelegation(moment);
    case 'end':
      return narrateEnding(run);
  }
}
