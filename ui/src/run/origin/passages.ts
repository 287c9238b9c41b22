// The texts that a number can come from: what the user wrote, and what tools gave back.

import type { Author, JsonValue, ModelCall, Run } from '../../api/types';
import { inWords } from '../../kit/text/json';
import { hasScenario, isImportedStep } from '../story/imported';
import { authorOf, stepOf, type Moment } from '../story/moments';
import { isForm } from '../story/words/user';
import { figuresIn, spelledIn, type Figure } from './numbers';

export interface Passage {
  author: Author;
  /** Such as "Your prompt". */
  title: string;
  text: string;
  /** The first figure with each value. A result can have thousands. */
  figures: Map<Figure['value'], Figure>;
  /** Those that a later number could be a rounding or a rate of. */
  inexact: Figure[];
}

/** By step or setup. A live run is retold at every update, but most of its steps stay the same. */
const known = new WeakMap<object, Passage | null>();

export function passageOf(moment: Moment, { setup }: Run): Passage | null {
  // Code shares its step with its output, as does a call with its result, and the ending has none.
  if (moment.kind === 'code' || moment.kind === 'delegate' || moment.kind === 'end') return null;
  const key = stepOf(moment) ?? setup;
  if (!known.has(key)) known.set(key, read(moment, setup));
  return known.get(key) ?? null;
}

/** What the host itself told the model in one call. */
export function hostPassages({ messages, tools }: ModelCall): Passage[] {
  const own = messages.filter(({ role, example }) => role === 'system' || example);
  return [
    ...own.map(({ role, text, tool_calls }) =>
      passage('host', role === 'system' ? 'The system prompt' : 'A worked example', [
        text,
        ...tool_calls.map((call) => call.arguments),
      ]),
    ),
    ...tools.map(({ name, description, parameters }) =>
      passage('host', `The definition of ${name}`, [description, parameters]),
    ),
  ];
}

function read(moment: Moment, setup: Run['setup']): Passage | null {
  const author = authorOf(moment);
  switch (moment.kind) {
    case 'prompt':
      return isForm(setup)
        ? passage(author, 'Your form', setup.facts)
        : passage(author, `${hasScenario(setup) ? 'Your' : 'The'} prompt`, setup.prompt);
    case 'user':
      return passage(author, 'The user’s message', moment.step.action.text);
    case 'host':
      // In a trace, this is how a tool's output comes back when no call is recorded.
      return isImportedStep(moment.step)
        ? passage(author, 'The host’s message', moment.step.action.text)
        : null;
    case 'ask':
      return passage(author, 'Your answer', moment.step.result);
    case 'approve':
      if (moment.decision?.decision === 'deny')
        return passage(author, 'Your reason', moment.decision.reason);
      if (moment.decision?.decision !== 'edit') return null;
      return passage(author, 'Your arguments', moment.decision.arguments);
    case 'tool':
    case 'output': {
      const { name, result, error } = moment.step;
      const what = moment.kind === 'output' ? 'output of the code' : `result of ${name}`;
      const title = `${author === 'you' ? 'Your' : 'The'} ${what}`;
      return passage(author, title, [result, error?.cause ?? null]);
    }
    default:
      return null;
  }
}

function passage(author: Author, title: string, value: JsonValue): Passage {
  const text = inWords(value);
  const figures = [...figuresIn(text), ...(author === 'you' ? spelledIn(text) : [])];
  return {
    author,
    title,
    text,
    figures: new Map(figures.toReversed().map((figure) => [figure.value, figure])),
    inexact: figures.filter(({ decimals, isPercent }) => decimals > 0 || isPercent),
  };
}
