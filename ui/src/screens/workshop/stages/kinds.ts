// The kinds of stage that a workflow can have.

import type { Author, JsonValue } from '../../../api/types';
import { list } from '../../../kit/text/format';
import { freeName } from '../../../kit/text/names';
import type { Spot } from '../draft/spot';

interface Kind {
  id: string;
  title: string;
  detail: string;
  /** Who does its work. */
  author: Author;
  /** What a new one begins with. */
  blank: Record<string, JsonValue>;
}

const FORM = {
  system: 'You copy the facts out of the question.',
  fields: { value: { type: 'string' } },
};
const REPLY = { system: 'Answer the question in one sentence.', message: '{{ prompt }}' };
const VOTERS = [
  { name: 'literal', angle: 'Go by the very words.' },
  { name: 'generous', angle: 'Go by what is most likely meant.' },
  { name: 'doubtful', angle: 'Mind that the obvious reading may be wrong.' },
];

export const KINDS: Kind[] = [
  {
    id: 'extract',
    title: 'Extract',
    detail: 'The model fills in a form from the prompt.',
    author: 'model',
    blank: FORM,
  },
  {
    id: 'tool',
    title: 'Tool',
    detail: 'The host calls a tool with the values so far.',
    author: 'tool',
    blank: { tool: '', save_as: 'result' },
  },
  {
    id: 'reply',
    title: 'Reply',
    detail: 'The model writes text, such as the answer.',
    author: 'model',
    blank: REPLY,
  },
  {
    id: 'route',
    title: 'Route',
    detail: 'A field’s value chooses one of several stages.',
    author: 'host',
    blank: { on: '' },
  },
  {
    id: 'vote',
    title: 'Vote',
    detail: 'Several calls fill in one form, and the majority wins.',
    author: 'model',
    blank: { ...FORM, voters: VOTERS },
  },
  {
    id: 'repeat',
    title: 'Repeat',
    detail: 'Stages run again until a check passes.',
    author: 'host',
    blank: { until: '', most_tries: 3 },
  },
];

export const kindOf = (stage: Spot) => KINDS.find(({ id }) => id === stage.at('kind').text);

export function newStage(kind: string, taken: string[], name = freeName(kind, taken)): JsonValue {
  return { name, kind, ...KINDS.find(({ id }) => id === kind)?.blank };
}

/** The stages and all those inside them, in their order. */
export function everyStage(stages: Spot[]): Spot[] {
  const inside = (stage: Spot) => [...stage.at('routes').items, ...stage.at('stages').items];
  return stages.flatMap((stage) => [stage, ...everyStage(inside(stage))]);
}

/** The names of the values that a stage can use after `earlier` ones. */
export function valuesAfter(earlier: Spot[]): string[] {
  const names = everyStage(earlier).flatMap((stage) => {
    const usual = stage.at('kind').text === 'reply' ? 'answer' : '';
    return [...stage.at('fields').keys, stage.at('save_as').text || usual];
  });
  return [...new Set(['prompt', ...names.filter(Boolean)])];
}

/** What a stage does, to fit on one line. */
export function gistOf(stage: Spot): string {
  const text = (key: string) => stage.at(key).text;
  switch (text('kind')) {
    case 'extract':
    case 'vote':
      return `fills in ${list(stage.at('fields').keys) || 'nothing yet'}`;
    case 'tool':
      return text('tool') ? `${text('tool')} → ${text('save_as')}` : 'has no tool yet';
    case 'route':
      return `by ${text('on') || '…'}`;
    case 'repeat':
      return `until ${text('until') || '…'}`;
    default:
      return text('system');
  }
}
