import { expect, test } from 'vitest';
import { foldedArgument, wholeArgument } from './argument';

test.each([
  ['Cork', '"Cork"'],
  ['grep "high tide"', `'grep "high tide"'`],
  [`echo "it's"`, `"echo \\"it's\\""`],
  ['\nSELECT *\nFROM tides\n', '"SELECT *" …1 more line'],
])('on a card, %j is %s', (value, written) => {
  expect(foldedArgument(value)).toBe(written);
});

test('in full, a text keeps its lines and only a long list is indented', () => {
  expect(wholeArgument('a\nb\n')).toBe('"""\na\nb\n"""');
  expect(wholeArgument([1, 2])).toBe('[1,2]');
  expect(wholeArgument(Array(20).fill('Cork')).split('\n')).toHaveLength(22);
});
