import type { Setup } from '../../api/types';
import type { TabId } from '../state/cursor.svelte';
import { isImportedStep } from '../story/imported';
import type { Moment } from '../story/moments';
import { isScriptedStep } from '../story/sources';
import { isForm } from '../story/words/user';
import { recordsOf } from './raw';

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
  dispute: 'Finding',
  recall: 'Memory',
  plan: 'Plan',
  handover: 'Task',
  'task-failure': 'Reason',
  terminate: 'Sub-agents',
  skip: 'Reason',
  user: 'Message',
  span: 'Span',
  delegate: 'Call',
  end: 'Outcome',
};

const CONTEXT: Tab = { id: 'context', title: 'What the model saw' };
const WIRE: Tab = { id: 'wire', title: 'Wire' };
const TOKENS: Tab = { id: 'tokens', title: 'Tokens' };
const RAW: Tab = { id: 'raw', title: 'Raw' };

export function tabsFor(moment: Moment, setup: Setup): Tab[] {
  const { kind } = moment;
  return [
    { id: 'readable', title: kind === 'prompt' && isForm(setup) ? 'Form' : READABLE[kind] },
    ...callTabs(moment),
    ...(recordsOf(moment, setup).length > 0 ? [RAW] : []),
    { id: 'json', title: 'JSON' },
  ];
}

function callTabs(moment: Moment): Tab[] {
  if (moment.kind === 'fallback') return [WIRE];
  if (moment.kind === 'tool' && moment.step.has_exchange) return [WIRE];
  if (moment.kind !== 'model') return [];
  // A script is sent no request, and writes no tokens. A trace has neither as they travelled.
  return isScriptedStep(moment.step) || isImportedStep(moment.step)
    ? [CONTEXT]
    : [CONTEXT, WIRE, TOKENS];
}
