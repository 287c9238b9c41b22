import type { Setup } from '../../api/types';
import type { Moment } from '../../story/moments';
import { isScripted } from '../../story/scripted';
import { isForm } from '../../story/words/user';

export type TabId = 'readable' | 'stack' | 'request' | 'json';

export interface Tab {
  id: TabId;
  title: string;
}

const READABLE = {
  prompt: 'Prompt',
  model: 'Reply',
  fallback: 'Reason',
  tool: 'Result',
  code: 'Code',
  output: 'Output',
  host: 'Message',
  ask: 'Answer',
  approve: 'Decision',
  decide: 'Decision',
  recall: 'Memory',
  plan: 'Plan',
  handover: 'Task',
  'task-failure': 'Reason',
  terminate: 'Sub-agents',
  skip: 'Reason',
  end: 'Outcome',
};

const STACK: Tab = { id: 'stack', title: 'What the model saw' };
const REQUEST: Tab = { id: 'request', title: 'Request' };

export function tabsFor({ kind }: Moment, setup: Setup): Tab[] {
  return [
    { id: 'readable', title: kind === 'prompt' && isForm(setup) ? 'Form' : READABLE[kind] },
    ...(kind === 'model' ? [STACK] : []),
    // A script is sent no request.
    ...((kind === 'model' || kind === 'fallback') && !isScripted(setup) ? [REQUEST] : []),
    { id: 'json', title: 'JSON' },
  ];
}
