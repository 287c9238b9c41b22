import type { Moment } from '../../story/moments';

export type TabId = 'readable' | 'stack' | 'request' | 'json';

export interface Tab {
  id: TabId;
  title: string;
}

const READABLE = { ask: 'Prompt', model: 'Reply', tool: 'Result', skip: 'Reason', end: 'Outcome' };

const MODEL_TABS: Tab[] = [
  { id: 'stack', title: 'What the model saw' },
  { id: 'request', title: 'Request' },
];

export function tabsFor({ kind }: Moment): Tab[] {
  return [
    { id: 'readable', title: READABLE[kind] },
    ...(kind === 'model' ? MODEL_TABS : []),
    { id: 'json', title: 'JSON' },
  ];
}
