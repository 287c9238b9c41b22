import { expect, test } from 'vitest';
import { testReportOf } from './results';

test('a test report lists failures first, and hides no other field', () => {
  const report = { passed: 1, failed: 1, tests: [{ name: 'a' }, { name: 'b', error: 'No.' }] };
  expect(testReportOf(report)?.tests.map(({ name }) => name)).toEqual(['b', 'a']);
  expect(testReportOf({ ...report, printed: 'hello' })).toBeNull();
});
