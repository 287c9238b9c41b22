import type { Moment } from '../../story/moments';

export type TabId = 'readable' | 'stack' | 'request' | 'json';

export interface Tab {
  id: TabId;
  title: string;
}

const READABLE = {
  ask: 'Prompt',
  model: 'Reply',
  fallback: 'Reason',
  tool: 'Result',
  skip: 'Reason',
  end: 'Outcome',
};

const STACK: Tab = { id: 'stack', title: 'What the model saw' };
const REQUEST: Tab = { id: 'request', title: 'Request' };

export function tabsFor({ kind }: Moment): Tab[] {
  return [
    { id: 'readable', title: READABLE[kind] },
    ...(kind === 'model' ? [STACK, REQUEST] : []),
    ...(kind === 'fallback' ? [REQUEST] : []),
    { id: 'json', title: 'JSON' },
  ];
}
