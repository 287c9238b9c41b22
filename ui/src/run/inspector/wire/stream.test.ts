import { expect, test } from 'vitest';
import { eventsIn } from './stream';

test('events are thinned to what each adds', () => {
  const event = (content: string) => `data: ${JSON.stringify({ id: 'x', delta: { content } })}\n\n`;
  expect(eventsIn(`${['a', 'b', 'c'].map(event).join('')}data: [DONE]\n\n`)).toEqual([
    'id: "x", content: "a"',
    'content: "b"',
    'content: "c"',
    '[DONE]',
  ]);
});

test('lines of JSON are events, even if the last was cut off', () => {
  expect(eventsIn('{"a":1}\n{"a":')).toEqual(['a: 1', '{"a":']);
});

test('any other body is left as it is', () => {
  expect(eventsIn('<html>\nBad gateway')).toBeNull();
});
