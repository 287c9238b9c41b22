import { expect, test } from 'vitest';
import { takingTurns } from './taking-turns';

test('work waits for the work before it, and goes on after that has failed', async () => {
  const inTurn = takingTurns();
  const ended: string[] = [];
  const slow = inTurn(async () => {
    await new Promise((resume) => setTimeout(resume));
    ended.push('slow');
    throw new Error('It broke.');
  });
  const quick = inTurn(() => [...ended, 'quick']);
  await expect(slow).rejects.toThrow('It broke.');
  expect(await quick).toEqual(['slow', 'quick']);
});
