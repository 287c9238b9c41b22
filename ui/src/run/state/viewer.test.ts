import { afterEach, expect, test, vi } from 'vitest';
import type { Call } from '../../api/call';
import type { OpenComparison, Origin, Step } from '../../api/types';
import { aComparison, aRun, aStep, MODEL } from '../../testing/builders';
import { Viewer } from './viewer.svelte';

/** A viewer whose calls are answered by hand. */
function setUp() {
  const calls: { resolve: (value: OpenComparison) => void; reject: (why: unknown) => void }[] = [];
  const call = () => new Promise((resolve, reject) => calls.push({ resolve, reject }));
  return { viewer: new Viewer(call as Call), calls };
}

function opened(id: string, running_here = true, run = aRun()): OpenComparison {
  return {
    comparison: aComparison(id, [run]),
    steps: [[]],
    findings: [[]],
    annotations: [[]],
    is_partial: false,
    running_here,
    breakpoints: null,
    differences: [],
  };
}

const news = (step: Step) => ({ type: 'step', run: 'run', step }) as const;

afterEach(() => vi.useRealTimers());

test('updates that overtake an answer are applied after it, in order', async () => {
  const { viewer, calls } = setUp();
  const opening = viewer.open('a');
  const ended = aStep('1', MODEL);
  viewer.receive([news({ ...ended, duration_ms: null })]);
  viewer.receive([news(ended)]);
  calls[0].resolve(opened('a'));
  await opening;
  expect(viewer.lanes[0].moments).toMatchObject([{ kind: 'prompt' }, { step: ended }]);
});

test('a refused call loses no updates for the comparison on screen', async () => {
  const { viewer, calls } = setUp();
  const first = viewer.open('a');
  calls[0].resolve(opened('a'));
  await first;
  const refused = viewer.open('gone');
  viewer.receive([{ type: 'run', run: aRun({ status: 'finished' }) }]);
  calls[1].reject('no');
  await expect(refused).rejects.toBe('no');
  expect(viewer.running).toBe(false);
});

test('a slow answer does not replace a newer one', async () => {
  const { viewer, calls } = setUp();
  const both = [viewer.open('old'), viewer.open('new')];
  calls[1].resolve(opened('new'));
  calls[0].resolve(opened('old'));
  await Promise.all(both);
  expect(viewer.comparison?.id).toBe('new');
});

test('a slow answer does not bring back what has been closed', async () => {
  const { viewer, calls } = setUp();
  const opening = viewer.open('a');
  viewer.close();
  calls[0].resolve(opened('a'));
  await opening;
  expect([viewer.comparison, viewer.isLoading]).toEqual([null, false]);
});

test('missed updates make it open the comparison again', async () => {
  const { viewer, calls } = setUp();
  const opening = viewer.open('a');
  calls[0].resolve(opened('a'));
  await opening;
  viewer.receive([{ type: 'missed' }]);
  expect(calls).toHaveLength(2);
});

test('a run of another process is polled until it ends, and cannot be cancelled', async () => {
  vi.useFakeTimers();
  const { viewer, calls } = setUp();
  const opening = viewer.open('a');
  calls[0].resolve(opened('a', false));
  await opening;
  expect(viewer.cancellable).toBe(false);
  await vi.advanceTimersToNextTimerAsync();
  calls[1].resolve(opened('a', false, aRun({ status: 'finished' })));
  await vi.runAllTimersAsync();
  expect([viewer.running, calls.length]).toEqual([false, 2]);
});

test('each model that is being prepared is shown until it is ready', async () => {
  const { viewer, calls } = setUp();
  const opening = viewer.open('a');
  calls[0].resolve(opened('a'));
  await opening;
  const preparation = { doing: 'loading' } as const;
  viewer.receive([
    { type: 'preparing', comparison: 'a', model: 'local:one', preparation },
    { type: 'preparing', comparison: 'a', model: 'local:two', preparation },
    { type: 'preparing', comparison: 'a', model: 'local:one', preparation: null },
  ]);
  expect(viewer.preparations).toEqual([{ model: 'local:two', preparation }]);
});

function conversation(turns: number, origin: Origin = 'user'): OpenComparison {
  const runs = Array.from({ length: turns }, (_, turn) =>
    ['plain', 'agent'].map((bot) => ({
      ...aRun({ status: turn === 2 ? 'running' : 'finished' }, { bot, turn }),
      id: `${bot} ${turn}`,
    })),
  ).flat();
  const comparison = { ...aComparison('comparison', runs), origin };
  return { ...opened(comparison.id), comparison };
}

async function showing(opened: OpenComparison) {
  const { viewer, calls } = setUp();
  const opening = viewer.open('comparison');
  calls[0].resolve(opened);
  await opening;
  return { viewer, calls, shown: () => viewer.lanes.map(({ run }) => run.id) };
}

test('a conversation opens at its last turn, and an example at its first', async () => {
  expect((await showing(conversation(2))).shown()).toEqual(['plain 1', 'agent 1']);
  expect((await showing(conversation(2, 'scripted-example'))).shown()).toEqual([
    'plain 0',
    'agent 0',
  ]);
});

test('an earlier turn stays on screen while the last one runs and is updated', async () => {
  const { viewer, calls, shown } = await showing(conversation(3));
  viewer.turn = 0;
  const reloading = viewer.reload();
  calls[1].resolve(conversation(3));
  await reloading;
  expect([shown(), viewer.cancellable]).toEqual([['plain 0', 'agent 0'], true]);
  viewer.receive(
    viewer.latest.map(({ run }) => ({
      type: 'run',
      run: { ...run, outcome: aRun({ status: 'finished' }).outcome },
    })),
  );
  expect(viewer.running).toBe(false);
});

test('a turn that another window adds is fetched', async () => {
  const { viewer, calls } = await showing(conversation(1));
  viewer.receive([{ type: 'run', run: { ...aRun(), comparison: 'other' } }]);
  expect(calls).toHaveLength(1);
  viewer.receive([{ type: 'run', run: aRun({}, { turn: 1 }) }]);
  expect(calls).toHaveLength(2);
});
