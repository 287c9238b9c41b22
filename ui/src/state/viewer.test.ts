import { afterEach, expect, test, vi } from 'vitest';
import type { Call } from '../api/call';
import type { OpenComparison, Step } from '../api/types';
import { aComparison, aRun, aStep, MODEL } from '../testing/builders';
import { Viewer } from './viewer.svelte';

/** A viewer whose calls are answered by hand. */
function setUp() {
  const calls: { resolve: (value: OpenComparison) => void; reject: (why: unknown) => void }[] = [];
  const call = () => new Promise((resolve, reject) => calls.push({ resolve, reject }));
  return { viewer: new Viewer(call as Call), calls };
}

function opened(id: string, running_here = true, run = aRun()): OpenComparison {
  return { comparison: aComparison(id, [run]), steps: [[]], running_here, differences: [] };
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
