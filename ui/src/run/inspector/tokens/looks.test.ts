import { expect, test } from 'vitest';
import type { ReplyToken } from '../../../api/types';
import { leastSure, replyLook } from './looks';

const aToken = (probability: number | null, choice: ReplyToken['choice']): ReplyToken => ({
  text: '\n',
  probability,
  choice,
  alternatives: [],
});

test('a forced token shows no doubt, since the model had no say', () => {
  expect(replyLook(aToken(null, 'forced'))).toMatchObject({
    doubt: undefined,
    name: '“↵”, forced',
  });
  expect(leastSure([aToken(0.01, 'forced'), aToken(0.9, 'free'), aToken(0.4, null)])).toBe(2);
});
