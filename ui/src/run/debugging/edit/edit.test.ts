import { describe, expect, test } from 'vitest';
import type { JsonValue, Message, ModelCall, Step } from '../../../api/types';
import { aMessage, aReply, aRun, aStep, MODEL, TOOL } from '../../../testing/builders';
import { editsOf } from './kinds';
import { MessagesDraft } from './messages-draft.svelte';
import { additionsIn, blankOf } from './schema';
import { StepDraft } from './step-draft.svelte';
import { ValueDraft } from './value-draft.svelte';

const PARAMETERS = {
  type: 'object',
  properties: { path: { type: 'string' }, force: { type: 'boolean' } },
  required: ['path'],
};
const DELETE = { name: 'delete', description: '', parameters: PARAMETERS };
const CALL = { id: 'c1', name: 'delete', arguments: { path: 'a' } };
const STACK: Message[] = [
  aMessage({ text: 'Tidy up.' }),
  aMessage({ role: 'assistant', author: 'model', tool_calls: [CALL], raw: 'exact words' }),
  aMessage({ role: 'tool', author: 'tool', text: 'Deleted.', call_id: 'c1' }),
];

function draftOf(step: Step, form: JsonValue = null): StepDraft {
  const given = { messages: STACK, resent: null, tools: [DELETE], schema: form, sent: '' };
  const call: ModelCall | null =
    step.action.kind === 'model' ? { ...given, stack: null, form } : null;
  return new StepDraft({ step, setup: aRun().setup, call, tool: DELETE });
}

describe('a value', () => {
  test.each<[JsonValue, boolean]>([
    [{ force: false, path: 'a.txt' }, true],
    [{ path: ' two\nlines ' }, true],
    [{ path: 'two\r\nlines' }, false],
    [{ path: '' }, false],
    [{ path: 7 }, false],
    [{ path: 'a.txt', unknown: 1 }, false],
    ['a.txt', false],
  ])('%j comes back as it was, and is in a form: %j', (given, inForm) => {
    const draft = new ValueDraft(PARAMETERS, given);
    expect(draft.json === null).toBe(inForm);
    expect(draft.read()).toEqual(given);
  });

  test('a half-filled form is carried over to JSON, and back once it fits', () => {
    const draft = new ValueDraft(PARAMETERS);
    draft.form.texts.force = 'true';
    draft.switchToJson();
    expect(draft.read()).toEqual({ path: '', force: true });
    expect(() => draft.switchToForm()).toThrow();
    draft.json = '{"path": "b"}';
    draft.switchToForm();
    expect([draft.json, draft.form.texts]).toEqual([null, { path: 'b' }]);
  });

  test('a list whose items have several shapes offers a blank of each', () => {
    const shape = (tool: string) => ({ properties: { tool: { const: tool } }, required: ['tool'] });
    const items = { anyOf: [shape('list'), shape('launch')] };
    const schema = { properties: { tasks: { type: 'array', items } }, required: ['tasks'] };
    expect(blankOf(schema)).toEqual({ tasks: [] });
    expect(additionsIn(schema).map(({ blank }) => blank)).toEqual([
      { tool: 'list' },
      { tool: 'launch' },
    ]);
  });
});

describe('a stack', () => {
  test.each([1, 2])('removing message %i takes the call and its result together', (index) => {
    const draft = new MessagesDraft(STACK);
    draft.toggle(index);
    expect(draft.read()).toEqual({ kind: 'messages', messages: STACK.slice(0, 1) });
    draft.toggle(index);
    expect(draft.read()).toEqual({ kind: 'messages', messages: STACK });
  });

  test('a rewritten message loses the model’s exact words, and an empty new one is dropped', () => {
    const draft = new MessagesDraft(STACK);
    Object.assign(draft.entries[1] ?? {}, { text: 'Other words' });
    draft.add('user');
    expect(draft.read()).toMatchObject({ messages: [{}, { text: 'Other words', raw: null }, {}] });
  });
});

describe('a step', () => {
  test('what was left alone is no edit', () => {
    const tool = draftOf(aStep('1', { ...TOOL, arguments: { path: 'a' } }, { result: { n: 1 } }));
    const model = draftOf(aStep('1', MODEL, { reply: aReply({ tool_calls: [CALL] }) }));
    const changes = [
      tool.change('arguments'),
      tool.change('result'),
      model.change('reply'),
      model.change('messages'),
    ];
    expect(changes).toEqual([null, null, null, null]);
  });

  test('a result is read as JSON or as text, as chosen', () => {
    const draft = draftOf(aStep('1', TOOL, { result: 1 }));
    draft.result = 'twelve';
    expect(() => draft.change('result')).toThrow();
    draft.resultIs = 'text';
    expect(draft.change('result')).toEqual({ kind: 'result', value: 'twelve' });
  });

  test('a reply that must be a form is sent as JSON', () => {
    const draft = draftOf(aStep('1', MODEL), PARAMETERS);
    Object.assign(draft.reply?.form?.form.texts ?? {}, { path: 'b' });
    expect(draft.change('reply')).toMatchObject({ text: '{"path":"b"}', tool_calls: [] });
  });

  test('after its effect only the output is open, and code cannot be skipped at a pause', () => {
    expect(editsOf(aStep('1', TOOL), 'after')).toEqual(['result', 'error']);
    expect(editsOf(aStep('1', { kind: 'code', source: '' }), 'before')).toEqual(['code']);
  });
});
