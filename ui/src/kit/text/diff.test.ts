import { expect, test } from 'vitest';
import { aroundChanges, diffLines, type DiffLine } from './diff';

const SIGNS = { same: '', removed: '-', added: '+', gap: '…' };
const written = (lines: DiffLine[]) => lines.map(({ kind, text }) => SIGNS[kind] + text).join(' ');
const linesOf = (letters: string) => [...letters].join('\n');

test.each([
  ['abc', 'abc', 'a b c'],
  ['abc', 'axc', 'a -b +x c'],
  ['', 'ab', '+a +b'],
  ['ab', '', '-a -b'],
  ['aa', 'aaa', 'a a +a'],
  ['abcd', 'xbdy', '-a +x b -c d +y'],
])('from %j to %j is %s', (before, after, expected) => {
  expect(written(diffLines(linesOf(before), linesOf(after)))).toBe(expected);
});

test('unchanged lines are left out, with a gap only between changes', () => {
  const lines = diffLines(linesOf('abcdefghi'), linesOf('abXdefYhi'));
  expect(written(aroundChanges(lines, 1))).toBe('b -c +X d … f -g +Y h');
});

test('two huge texts are not matched up line by line', () => {
  const text = (mark: string) => Array.from({ length: 50_000 }, (_, n) => mark + n).join('\n');
  expect(diffLines(text('a'), text('b'))).toHaveLength(100_000);
});
