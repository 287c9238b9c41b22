import { expect, test } from 'vitest';
import { sourced } from './result-source';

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
