import { expect, test } from 'vitest';
import { lines } from './lines';

test('lines and characters may be split between chunks', async () => {
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      for (const byte of new TextEncoder().encode('[]\n\n["東京"]\n["cut')) {
        controller.enqueue(Uint8Array.of(byte));
      }
      controller.close();
    },
  });
  const read = [];
  for await (const line of lines(stream)) read.push(line);
  expect(read).toEqual(['[]', '["東京"]']);
});
