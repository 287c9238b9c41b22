import { expect, test } from 'vitest';
import type { McpLine, McpLineKind } from '../../api/types';
import { entriesOf } from './entries';

const line = (kind: McpLineKind, content: object | string, bytes_left_out = 0): McpLine => ({
  kind,
  text: typeof content === 'string' ? content : JSON.stringify(content),
  bytes_left_out,
});

test('a response takes its method from the other side’s request with the same id', () => {
  const entries = entriesOf([
    line('sent', { method: 'notifications/initialized' }),
    line('sent', { id: 1, method: 'tools/call' }),
    line('received', { id: 1, method: 'ping' }),
    line('received', { id: 1, result: { isError: true } }),
    line('sent', { id: 1, result: {} }),
    line('received', { id: '1', error: { code: -32600 } }),
  ]);
  expect(entries.map(({ role, method, id }) => [role, method, id])).toEqual([
    ['notification', 'notifications/initialized', null],
    ['request', 'tools/call', '1'],
    ['request', 'ping', '1'],
    ['tool error', 'tools/call', '1'],
    ['result', 'ping', '1'],
    ['error', null, '"1"'],
  ]);
});

test('neighbouring lines of other output are joined, and are never read as messages', () => {
  const entries = entriesOf([
    line('log', 'one', 2),
    line('log', 'two', 3),
    line('junk', { id: 1, result: {} }),
  ]);
  expect(entries).toMatchObject([
    { kind: 'log', text: 'one\ntwo', bytesLeftOut: 5 },
    { kind: 'junk', role: null },
  ]);
});

test('base64 is left out of a message, even of one that was cut short', () => {
  const image = { type: 'image', mimeType: 'image/png', data: 'AAAAAA==' };
  const [whole, cut] = entriesOf([
    line('received', { id: 1, result: { content: [image], data: 'kept' } }),
    line('received', `{"result":{"data":"${'A'.repeat(400)}`, 9),
  ]);
  expect(whole.json).toMatchObject({
    result: { content: [{ data: '[base64, 4 bytes]' }], data: 'kept' },
  });
  expect(cut).toMatchObject({ role: null, text: '{"result":{"data":"[base64, 300 bytes]' });
});
