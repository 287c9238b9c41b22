import type { Setup } from '../../api/types';
import type { Moment } from '../../story/moments';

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
  skip: 'Reason',
  end: 'Outcome',
};

const STACK: Tab = { id: 'stack', title: 'What the model saw' };
const REQUEST: Tab = { id: 'request', title: 'Request' };

export function tabsFor({ kind }: Moment, { bot }: Setup): Tab[] {
  return [
    { id: 'readable', title: kind === 'prompt' && bot === 'program' ? 'Form' : READABLE[kind] },
    ...(kind === 'model' ? [STACK, REQUEST] : []),
    ...(kind === 'fallback' ? [REQUEST] : []),
    { id: 'json', title: 'JSON' },
  ];
}
