import { expect, test } from 'vitest';
import type { Settings } from '../api/types';
import { toForm, toSettings, type SettingsForm } from './settings-form';

const settings: Settings = {
  model: 'openai:qwen3:8b',
  base_url: 'http://localhost:8080/v1',
  temperature: 0,
  seed: null,
  max_passes: 10,
  retries: 0,
  timeout_seconds: 1.5,
};

test('settings survive the form, with zero kept apart from unset', () => {
  expect(toSettings(toForm(settings))).toEqual(settings);
});

test.each<[Partial<SettingsForm>, string]>([
  [{ serverModel: ' ' }, 'The model has no name.'],
  [{ temperature: 'warm' }, 'The temperature is not a number.'],
  [{ timeoutSeconds: '' }, 'The timeout is not a number.'],
  [{ maxPasses: '2.5' }, 'The pass limit is not a whole number.'],
  [{ seed: '-1' }, 'The seed is not a whole number.'],
  [{ seed: '4294967296' }, 'The seed is too large.'],
])('%j is refused', (typed, cause) => {
  expect(() => toSettings({ ...toForm(settings), ...typed })).toThrow(
    expect.objectContaining({ cause }),
  );
});
