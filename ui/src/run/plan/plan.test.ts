import { describe, expect, test } from 'vitest';
import type { Step } from '../../api/types';
import { aGroup, aRun, aStep, TOOL } from '../../testing/builders';
import { aModelCall, aPlan, aRevisedRun, aSubAgent, aTask } from '../../testing/plans';
import { momentsOf } from '../story/tell';
import { arrange } from './arrange';
import { plansAt, type PlanProgress } from './progress';
import { proposalIn } from './proposal';

function plansAtKey(steps: Step[], key: string): PlanProgress[] {
  const moments = momentsOf(aRun({ status: 'finished' }), steps);
  return plansAt(
    moments,
    moments.findIndex((moment) => moment.key === key),
  );
}

function states({ tasks, subAgents }: PlanProgress): string {
  return [tasks, subAgents].map((all) => all.map(({ state }) => state).join(', ')).join(' | ');
}

describe('a plan follows the cursor', () => {
  test.each([
    ['1/1', []],
    ['1/2', ['waiting, waiting, waiting | ']],
    ['2/1', ['running, waiting, waiting | running']],
    ['2/2/1', ['running, failed, waiting | running']],
    ['2/1/1/1', ['done, failed, waiting | idle']],
    ['3/2', ['rejected, failed, waiting, waiting | idle']],
    ['4/4', ['rejected, failed, waiting, running | running']],
    ['6/1', ['rejected, failed, waiting, done | terminated']],
    ['end', ['rejected, failed, not run, done | terminated']],
  ])('at %s it is %j', (key, expected) => {
    expect(plansAtKey(aRevisedRun(), key).map(states)).toEqual(expected);
  });

  test('a review that changes nothing is no revision, and what was new stays marked', () => {
    const [{ revision, tasks, subAgents }] = plansAtKey(aRevisedRun(), '5/2');
    expect(revision).toBe(1);
    expect(tasks.map(({ isNew }) => isNew)).toEqual([false, false, false, true]);
    expect(subAgents).toMatchObject([{ description: 'scout', tasks: ['look', 'again'] }]);
  });

  test('a task that is given again waits again, and leads to its next attempt', () => {
    const steps = [
      aGroup('1', 'phase', 'plan'),
      aPlan('1/1', [aTask('a'), 'waiting']),
      aGroup('2/1', 'task', 'a'),
      aStep('2/1/1', TOOL),
      aPlan('3/1', [aTask('a'), 'waiting']),
      aGroup('4/1', 'task', 'a'),
      aStep('4/1/1', TOOL),
    ];
    expect(plansAtKey(steps, '3/1')[0].tasks).toMatchObject([
      { state: 'waiting', isNew: true, position: 4 },
    ]);
  });

  test('a nested planner has its own plan and sub-agents, which end with it', () => {
    const steps = [
      aPlan('1/1', [aTask('a', [], aSubAgent('lead', true)), 'waiting']),
      aGroup('2/1', 'task', 'a'),
      aPlan('2/1/1/1', [aTask('a', [], aSubAgent('lead')), 'waiting'], [aTask('b'), 'waiting']),
      aGroup('2/1/2/1', 'task', 'a'),
      aModelCall('2/1/2/1/1'),
      aModelCall('2/1/3/1'),
      aModelCall('3/1'),
    ];
    const inside = plansAtKey(steps, '2/1/2/1/1');
    expect(inside.map(states)).toEqual(['running | running', 'done, waiting | idle']);
    expect(inside[1]).toMatchObject({ within: ['a'], current: true });
    const after = plansAtKey(steps, '3/1');
    expect(after.map(states)).toEqual(['done | idle', 'done, not run | terminated']);
    expect(after[1].current).toBe(false);
  });

  test('a task that was running when the run was interrupted is stopped', () => {
    const steps = [
      aPlan('1/1', [aTask('a', [], aSubAgent('scout')), 'waiting']),
      aGroup('2/1', 'task', 'a', { duration_ms: null }),
    ];
    expect(plansAtKey(steps, 'end').map(states)).toEqual(['stopped | terminated']);
  });
});

describe('the graph', () => {
  test('a task stands to the right of all that it needs', () => {
    const { spots, columns } = arrange([aTask('c', ['a', 'b']), aTask('b', ['a']), aTask('a')]);
    expect(['a', 'b', 'c'].map((id) => spots.get(id)?.column)).toEqual([0, 1, 2]);
    expect(columns).toBe(3);
  });

  test('a long edge passes beside the tasks on its way', () => {
    const { spots, edges } = arrange([aTask('a'), aTask('b', ['a']), aTask('c', ['a', 'b'])]);
    const [, passage] = edges.find(({ from, to }) => from === 'a' && to === 'c')?.through ?? [];
    expect(Math.abs(passage.y - (spots.get('b')?.y ?? 0))).toBeGreaterThan(0.5);
  });

  test('an empty plan, a cycle or a missing task is still drawn', () => {
    expect(arrange([]).rows).toBe(0);
    const broken = [aTask('a', ['b']), aTask('b', ['a', 'b']), aTask('c', ['gone'])];
    expect(arrange(broken).spots.size).toBe(3);
  });
});

test('a proposal is read out of a fence, whatever it lacks', () => {
  expect(proposalIn('```json\n{"tasks": [{"id": 1, "tool": "look"}, 7]}\n```')?.tasks).toEqual([
    { id: '1', worker: 'look', isTool: true },
    { id: '?', worker: '?', isTool: false },
  ]);
  expect(proposalIn('I would rather not.')).toBeNull();
});
