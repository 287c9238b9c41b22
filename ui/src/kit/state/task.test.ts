import { expect, test } from 'vitest';
import { Downloads } from './downloads.svelte';
import { Task } from './task.svelte';

const problem = { cause: 'It broke.', remedy: '' };
const going = {
  spec: 'a',
  state: { state: 'going', preparation: { doing: 'waiting' } },
} as const;

test('a slow try does not replace a newer one', async () => {
  const task = new Task<string>();
  let finish = () => {};
  const slow = task.run(() => new Promise((resolve) => (finish = () => resolve('old'))));
  await task.run(async () => 'new');
  finish();
  expect([await slow, task.value, task.busy]).toEqual([false, 'new', false]);
});

test('a task that was given up on shows no late problem', async () => {
  const task = new Task<string>();
  const failing = task.run(() => Promise.reject(problem));
  task.reset();
  await failing;
  expect([task.busy, task.problem]).toEqual([false, null]);
});

test('a failed download keeps its problem until it is tried again', () => {
  const downloads = new Downloads();
  downloads.receive(going);
  downloads.receive({ spec: 'a', state: { state: 'failed', problem } });
  downloads.catchUp([], downloads.heard);
  expect([downloads.going.has('a'), downloads.failed.get('a')]).toEqual([false, problem]);
  downloads.catchUp([going], downloads.heard);
  expect([downloads.going.has('a'), downloads.failed.has('a')]).toEqual([true, false]);
});

test('an overview that an update has overtaken hides neither a download nor its failure', () => {
  const downloads = new Downloads();
  const atFirst = downloads.heard;
  downloads.receive(going);
  downloads.catchUp([], atFirst);
  expect(downloads.going.has('a')).toBe(true);

  const whileGoing = downloads.heard;
  downloads.receive({ spec: 'a', state: { state: 'failed', problem } });
  downloads.catchUp([going], whileGoing);
  expect(downloads.failed.get('a')).toEqual(problem);
});
