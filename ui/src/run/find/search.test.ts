import { expect, test } from 'vitest';
import { aReply, aRun, aStep, MODEL, TOOL } from '../../testing/builders';
import { Lane } from '../state/lane.svelte';
import { excerptOf, patternsOf, search } from './search';

const PADDING = 'calm '.repeat(100);
const lane = new Lane(
  aRun({ status: 'finished', answer: 'Sail at noon.' }, { prompt: 'Can I sail from Málaga?' }),
  [
    aStep('1', MODEL, { reply: aReply({ text: 'I will look.', reasoning: 'Wind (first).' }) }),
    aStep(
      '2',
      { ...TOOL, arguments: { port: 'Malaga' } },
      { name: 'forecast', result: { wind: [`${PADDING}west\ngale`, 34] } },
    ),
    aStep('3', TOOL, { name: 'chart', result: 'data:image/png;base64,galeAAAA' }),
    aStep('4', TOOL, { name: 'chart', error: { cause: 'No such sheet.', remedy: null } }),
  ],
  { notes: [{ path: '3', text: 'Ask the skipper' }] },
);

test.each([
  ['SAIL', [0, 5]],
  ['malaga', [0, 2]],
  ['málaga', [0]],
  ['wind', [1, 2]],
  ['gale forecast 34', [2]],
  ['"west gale"', [2]],
  ['"gale west"', []],
  ['"west ga', [2]],
  ['(first', [1]],
  ['.*', []],
  ['galeAAAA', []],
  ['sheet', [4]],
  ['skipper', [3]],
  [' "" ', []],
])('%s is in %j', (words, positions) => {
  expect(search(lane, patternsOf(words))).toEqual(positions);
});

test('an excerpt begins shortly before the find', () => {
  expect(excerptOf(lane.moments[2], lane, patternsOf('west'))).toBe(
    `…${PADDING.slice(-30)}west\ngale`,
  );
});
