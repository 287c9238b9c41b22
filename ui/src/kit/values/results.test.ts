import { expect, test } from 'vitest';
import { sourced, testReportOf } from './results';

test('a look-up’s source is set apart from its value', () => {
  expect(sourced({ source: 'sample data', high: 3 })).toEqual({
    source: { live: false },
    value: { high: 3 },
  });
  expect(sourced({ source: 'live: Wikipedia' }).source).toEqual({
    live: true,
    service: 'Wikipedia',
  });
});

test('any other field called source stays in the value', () => {
  expect(sourced({ source: 'main.py' })).toEqual({ source: null, value: { source: 'main.py' } });
});

test('a test report lists failures first, and hides no other field', () => {
  const report = { passed: 1, failed: 1, tests: [{ name: 'a' }, { name: 'b', error: 'No.' }] };
  expect(testReportOf(report)?.tests.map(({ name }) => name)).toEqual(['b', 'a']);
  expect(testReportOf({ ...report, printed: 'hello' })).toBeNull();
});
