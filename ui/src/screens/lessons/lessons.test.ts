import { expect, test } from 'vitest';
import type { Spot } from '../../api/types';
import { sceneOf, type Page } from '../../features/lessons/scenes';
import { piecesOf, termsWith } from './terms';

const spot = (run: string): Spot => ({
  comparison: 'c',
  run,
  at: { kind: 'end' },
  view: null,
  tab: null,
});

const page = (own: Partial<Page>): Page => ({
  phase: 'watch',
  title: '',
  text: '',
  show: null,
  button: null,
  seat: false,
  trials: false,
  quiz: null,
  ...own,
});

test('a page keeps the scene before it until it has one of its own', () => {
  const pages = [
    page({}),
    page({ show: spot('first') }),
    page({ trials: true, button: 'Show them' }),
    page({}),
  ];
  const scenes = (isChanged: boolean) => pages.map((_, index) => sceneOf(pages, index, isChanged));
  expect(scenes(false)).toEqual([null, spot('first'), spot('first'), 'trials']);
  expect(scenes(true)).toEqual([null, spot('first'), 'trials', 'trials']);
});

test('a link may have words of its own, and an unclosed one is text', () => {
  expect(piecesOf('[[Tools|tool]] of a [[host]] [[').filter(({ words }) => words)).toEqual([
    { words: 'Tools', term: 'tool' },
    { words: ' of a ', term: null },
    { words: 'host', term: 'host' },
    { words: ' [[', term: null },
  ]);
});

test('a term is found by its other names, and the first of two meanings counts', () => {
  const own = { term: 'Host', meaning: 'Mine.', also: ['harness'] };
  const terms = [own, { term: 'host', meaning: 'Theirs.', also: ['harness'] }];
  expect(termsWith(' HARN', terms)).toEqual([own]);
});
