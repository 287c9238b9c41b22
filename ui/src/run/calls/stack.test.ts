import { expect, test } from 'vitest';
import type { Message } from '../../api/types';
import { splitStack } from './stack';

function said(role: Message['role'], text: string, example = false): Message {
  return {
    role,
    text,
    example,
    author: 'host',
    reasoning: '',
    tool_calls: [],
    call_id: null,
    raw: null,
  };
}

function split(messages: Message[], resent: number | null) {
  return splitStack({
    messages,
    resent,
    tools: [],
    schema: null,
    stack: null,
    form: null,
    sent: '',
  });
}

test('examples are set apart, and only what was not sent before is new', () => {
  const messages = [
    said('system', 'a'),
    said('user', 'b', true),
    said('user', 'c'),
    said('tool', 'd'),
  ];
  expect(split(messages, 3)).toMatchObject({
    system: [{ index: 0, isNew: false }],
    examples: [{ index: 1, isNew: false }],
    conversation: [
      { index: 2, isNew: false },
      { index: 3, isNew: true },
    ],
  });
});

test('a call that a model wrote as JSON reads as a call, but a user’s JSON stays text', () => {
  const json = '{"thought": "Split.", "tool": "split_bill", "arguments": {"num_people": 2}}';
  const [user, model] = split([said('user', json), said('assistant', json)], null).conversation;
  expect(user.message.text).toBe(json);
  expect(model.message).toMatchObject({
    text: '',
    reasoning: 'Split.',
    tool_calls: [{ name: 'split_bill', arguments: { num_people: 2 } }],
  });
});
