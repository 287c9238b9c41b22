// Plans, and a planner's run, for the unit tests.

import type { Step, Task, TaskState, Worker } from '../api/types';
import { aGroup, aReply, aStep, MODEL, TOOL } from './builders';

export function aTask(id: string, needs: string[] = [], worker?: Worker): Task {
  return {
    id,
    output: id,
    priority: 1,
    needs,
    inputs: {},
    worker: worker ?? { kind: 'tool', tool: id },
  };
}

export function aSubAgent(description: string, plans = false): Worker {
  return { kind: 'agent', description, tools: [], plans };
}

export function aPlan(path: string, ...tasks: [Task, TaskState][]): Step {
  return aStep(path, { kind: 'plan', tasks: tasks.map(([task, state]) => ({ task, state })) });
}

export function aModelCall(path: string): Step {
  return aStep(path, MODEL, { reply: aReply({ text: 'Yes.' }) });
}

/** A scout works while a tool fails. The review rejects its result, and gives it another task. */
export function aRevisedRun(): Step[] {
  const error = { cause: 'It broke.', remedy: '' };
  const [look, size] = [aTask('look', [], aSubAgent('scout')), aTask('size')];
  const launch = aTask('launch', ['look', 'size']);
  const again = aTask('again', [], aSubAgent('scout'));
  const reviewed: [Task, TaskState][] = [
    [look, 'rejected'],
    [size, 'failed'],
    [launch, 'waiting'],
  ];
  return [
    aGroup('1', 'phase', 'plan'),
    aModelCall('1/1'),
    aPlan('1/2', [look, 'waiting'], [size, 'waiting'], [launch, 'waiting']),
    aGroup('2', 'phase', 'act'),
    aGroup('2/1', 'task', 'look'),
    aGroup('2/2', 'task', 'size', { error }),
    aStep('2/2/1', TOOL, { error }),
    aGroup('2/1/1', 'pass', 'pass'),
    aModelCall('2/1/1/1'),
    aGroup('3', 'phase', 'iterate'),
    aModelCall('3/1'),
    aPlan('3/2', ...reviewed, [again, 'waiting']),
    aGroup('4', 'phase', 'act'),
    aGroup('4/4', 'task', 'again'),
    aGroup('4/4/1', 'pass', 'pass'),
    aModelCall('4/4/1/1'),
    aGroup('5', 'phase', 'iterate'),
    aModelCall('5/1'),
    aPlan('5/2', ...reviewed, [again, 'done']),
    aGroup('6', 'phase', 'return'),
    aStep('6/1', { kind: 'terminate', agents: ['scout'] }),
    aModelCall('6/2'),
  ];
}
