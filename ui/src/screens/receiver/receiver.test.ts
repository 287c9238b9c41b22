import { expect, test } from 'vitest';
import type { Call } from '../../api/call';
import { Receiver } from './receiver.svelte';

test('a late answer does not take back the spans that an update has counted', async () => {
  const on = { url: 'http://127.0.0.1:4318', spans: 0, refusal: null };
  const receiver = new Receiver((async () => on) as Call);
  const starting = receiver.start();
  receiver.receive({ ...on, spans: 1 });
  await starting;
  expect(receiver.status.spans).toBe(1);
});
