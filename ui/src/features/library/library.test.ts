import { expect, test } from 'vitest';
import { cutAtWords } from './marks';
import { ANY_TIME, boundsOf } from './period';

const midnight = (month: number, day: number) => new Date(2026, month - 1, day).getTime() * 1000;

test('the last seven days include today', () => {
  const now = new Date(2026, 2, 3, 15, 30);
  expect(boundsOf({ ...ANY_TIME, span: 'week' }, now).since).toBe(midnight(2, 25));
});

test('a range includes its last day, and may be open', () => {
  const bounds = boundsOf({ span: 'between', from: '', to: '2026-01-31' });
  expect(bounds).toEqual({ since: null, before: midnight(2, 1) });
});

test('words are marked where they begin one, in any case and whatever else is typed', () => {
  expect(cutAtWords('Rain on the train', '"rain" (.*')).toEqual(['', 'Rain', ' on the train']);
  expect(cutAtWords('今日の天気', '天気')).toEqual(['今日の', '天気', '']);
  expect(cutAtWords('a + b', '+')).toEqual(['a + b']);
});
