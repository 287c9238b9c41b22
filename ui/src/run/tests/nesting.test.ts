import { expect, test } from 'vitest';
import type { Decision, Recall } from '../../api/types';
import { aGroup, aReply, aRun, aStep, MODEL, TOOL } from '../../testing/builders';
import { aModelCall, aPlan, aRevisedRun, aSubAgent, aTask } from '../../testing/plans';
import { Lane } from '../state/lane.svelte';
import { hasFailed } from '../story/moments';
import { momentsOf } from '../story/tell';
import { story } from './story';

const error = { cause: 'It broke.', remedy: '' };
const APPROVE = { kind: 'approve', tool: 'delete_file', arguments: {} } as const;

test('a planner plans, acts, iterates and returns', () => {
  const run = aRun({ status: 'finished', stop_reason: 'plan-done' }, { bot: 'planner' });
  expect(story(run, aRevisedRun()).slice(1)).toEqual([
    'Model writes a plan (model)',
    'Host accepts the plan (model)',
    'Host starts a sub-agent (model)',
    'Tool call fails (model)',
    'Sub-agent reports (model)',
    'Model reviews the results (model)',
    'Host revises the plan (model)',
    'Host reuses a sub-agent (model)',
    'Sub-agent reports (model)',
    'Model reviews the results (model)',
    'Host closes the plan (model)',
    'Host ends the sub-agent (host)',
    'Model words the answer (host)',
    'Host ends the run (model)',
  ]);
});

test('a task’s error is told at its end, even if it has no step', () => {
  const moments = momentsOf(aRun(), [
    aGroup('1', 'phase', 'plan'),
    aPlan('1/1', [aTask('a', [], aSubAgent('scout')), 'waiting'], [aTask('b'), 'waiting']),
    aGroup('2', 'phase', 'act'),
    aGroup('2/1', 'task', 'a', { error }),
    aGroup('2/2', 'task', 'b', { error }),
    aModelCall('2/1/1'),
  ]).slice(2);
  expect(moments.map((moment) => [moment.kind, moment.task?.id, hasFailed(moment)])).toEqual([
    ['handover', 'a', false],
    ['task-failure', 'b', true],
    ['model', 'a', false],
    ['task-failure', 'a', true],
  ]);
});

test('the first stage of a route is no form, though it has the number 1', () => {
  const steps = [
    aGroup('1', 'stage', 'vote'),
    aGroup('1/1', 'branch', 'strict'),
    aModelCall('1/1/1'),
    aStep('1/2', { kind: 'decide', text: '' }, { name: 'Counts the votes' }),
    aGroup('2', 'stage', 'reply'),
    aStep('2/2', { kind: 'decide', text: '' }, { name: 'Routes' }),
    aGroup('2/1', 'stage', 'happy'),
    aModelCall('2/1/1'),
  ];
  expect(story(aRun({}, { bot: 'workflow' }), steps).slice(1)).toEqual([
    'Model votes (host)',
    'Host counts the votes (host)',
    'Host routes (host)',
    'Model words the answer (host)',
  ]);
});

test('a call is spelled out again if another task’s card came between', () => {
  const reply = aReply({ tool_calls: [{ id: '', name: 'look', arguments: {} }] });
  const moments = momentsOf(aRun(), [
    aStep('1/1', MODEL, { reply }),
    aStep('2/1', MODEL, { reply }),
    aStep('2/2', TOOL),
    aStep('1/2', TOOL),
  ]);
  expect(moments.flatMap((moment) => (moment.kind === 'tool' ? moment.onlyCall : []))).toEqual([
    true,
    false,
  ]);
});

test.each<[Decision, string, string]>([
  [{ decision: 'allow' }, 'You allow the call (you)', 'Tool returns (model)'],
  [{ decision: 'edit', arguments: {} }, 'You edit the call (you)', 'Tool returns (you)'],
  [{ decision: 'deny', reason: null }, 'You deny the call (you)', 'Tool is not run (you)'],
])('%j is told with its call', (result, ...labels) => {
  const decided_by = result.decision === 'edit' ? 'you' : 'model';
  const steps = [aStep('1', APPROVE, { result }), aStep('2', { ...TOOL, decided_by })];
  expect(story(aRun(), steps).slice(1)).toEqual(labels);
});

test.each<[Partial<Recall>, string]>([
  [{ memory: 'off', turns_left_out: 2 }, 'sends no memory'],
  [{ turns_sent: 2 }, 'resends earlier turns'],
  [{ memory: 'trimmed', turns_sent: 1, turns_left_out: 1 }, 'trims the memory'],
  [{}, 'has nothing to resend'],
])('with %j, the host %s', (recall, label) => {
  const none = { turns_sent: 0, turns_left_out: 0, messages_sent: 0, room: null };
  const step = aStep('1', { kind: 'recall', memory: 'full', ...none, ...recall });
  expect(story(aRun({}, { turn: 1 }), [step])).toEqual([
    'You follow up (you)',
    `Host ${label} (host)`,
  ]);
});

test('a lane lists all that waits for the user, but only while it runs', () => {
  const open = { duration_ms: null };
  const steps = [
    aStep('1', APPROVE, open),
    aStep('2', APPROVE, { result: { decision: 'allow' } }),
    aStep('3', { kind: 'ask', question: 'Why?' }, open),
    aStep('4', TOOL),
  ];
  expect(new Lane(aRun(), steps).waiting).toMatchObject([
    { kind: 'approve', position: 1 },
    { kind: 'ask', position: 3 },
  ]);
  expect(new Lane(aRun({ status: 'interrupted' }), steps).waiting).toEqual([]);
});

test('each open call has its own draft, until it ends', () => {
  const steps = ['1', '2'].map((path) => aStep(path, MODEL, { duration_ms: null }));
  const lane = new Lane(aRun(), steps);
  for (const { path } of steps) {
    const activity = { doing: 'writing' } as const;
    lane.putDraft({ type: 'draft', run: 'run', path, activity, text: path, reasoning: '' });
  }
  expect(steps.map((step) => lane.draftOf(step)?.text)).toEqual(['1', '2']);
  lane.putStep({ ...steps[0], duration_ms: 1 });
  expect(steps.map((step) => lane.draftOf(step)?.text)).toEqual([undefined, '2']);
});
