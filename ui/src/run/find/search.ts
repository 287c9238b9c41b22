// Finds words in the steps of a run.

import type { JsonValue } from '../../api/types';
import { withoutImages } from '../../kit/text/images';
import { notePathOf } from '../notes/path';
import type { Lane } from '../state/lane.svelte';
import { positionsWhere } from '../story/findings';
import { stepOf, type Moment } from '../story/moments';

/** The characters of an excerpt before the word that was found, and from it on. */
const [BEFORE, AFTER] = [30, 200];
const ACCENTED = Array.from({ length: 0x190 }, (_, index) => String.fromCharCode(0xc0 + index));

type Searched = Pick<Lane, 'run' | 'moments' | 'notes'>;

/** As in the Library, a step has to hold every word, and quotes keep words together. */
export function patternsOf(sought: string): RegExp[] {
  return sought
    .split('"')
    .flatMap((part, place) => (place % 2 ? part.trim() : part.split(/\s+/)))
    .filter(Boolean)
    .map((term) => new RegExp(Array.from(term.replace(/\s+/g, ' '), patternOf).join(''), 'i'));
}

/** A plain letter stands for its accented forms too. */
function patternOf(character: string): string {
  if (character === ' ') return '\\s+';
  if (!/[a-z]/i.test(character)) return character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
  const isForm = (letter: string) => letter.normalize('NFD')[0] === character.toLowerCase();
  return `[${character}${ACCENTED.filter(isForm).join('')}]`;
}

export function search(lane: Searched, patterns: RegExp[]): number[] {
  if (patterns.length === 0) return [];
  return positionsWhere(lane.moments, (moment) => {
    const texts = textsOf(moment, lane);
    return patterns.every((pattern) => texts.some((text) => pattern.test(text)));
  });
}

/** The words around the first find, which may lie in a part of the step that is folded. */
export function excerptOf(moment: Moment, lane: Searched, [pattern]: RegExp[]): string {
  for (const text of textsOf(moment, lane)) {
    const at = pattern ? text.search(pattern) : -1;
    if (at >= 0) return (at > BEFORE ? '…' : '') + text.slice(Math.max(0, at - BEFORE), at + AFTER);
  }
  return '';
}

/** A run is searched again at every key. */
const known = new WeakMap<Moment, string[]>();

function textsOf(moment: Moment, { run, notes }: Searched): string[] {
  let texts = known.get(moment);
  if (!texts) known.set(moment, (texts = gather(contentOf(moment, run), [])));
  const path = notes.size > 0 ? notePathOf(moment) : null;
  const note = path !== null && notes.get(path);
  return note ? [...texts, note] : texts;
}

function gather(value: JsonValue | undefined, texts: string[]): string[] {
  if (value === null || value === undefined) return texts;
  if (typeof value !== 'object') texts.push(withoutImages(String(value)));
  else for (const part of Array.isArray(value) ? value : Object.entries(value)) gather(part, texts);
  return texts;
}

function contentOf(moment: Moment, { setup, outcome }: Searched['run']): JsonValue {
  const step = stepOf(moment);
  if (moment.kind === 'prompt') return setup.prompt;
  if (!step) return [outcome.answer, outcome.error?.cause ?? null];
  const { action, name, reply } = step;
  const outputs = [step.result, step.error?.cause ?? null, step.notes];
  switch (action.kind) {
    case 'model': {
      const calls = reply?.tool_calls.map((call) => [call.name, call.arguments]) ?? [];
      return [reply?.text ?? null, calls, reply?.reasoning ?? null, outputs];
    }
    case 'tool':
      if (moment.kind === 'delegate') return [name, action.arguments];
      return [name, action.arguments, outputs, step.changes.map(({ after }) => after)];
    case 'code':
      return moment.kind === 'code' ? action.source : outputs;
    case 'ask':
      return [action.question, outputs];
    case 'approve':
      return [action.tool, action.arguments, outputs];
    case 'plan':
      return action.tasks.map(({ task }) => [task.id, task.output, task.inputs]);
    default:
      return ['text' in action ? action.text : name, outputs];
  }
}
