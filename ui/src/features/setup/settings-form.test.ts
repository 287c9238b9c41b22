import { expect, test } from 'vitest';
import { newLane } from '../../run/settings/lanes';
import { someSettings } from '../../testing/builders';
import { toForm, toSettings, type SettingsForm } from './settings-form';

const other = { spec: 'ollama:qwen3:8b', base_url: 'http://ollama.test' };
const settings = someSettings({
  model: 'openai:big',
  base_url: 'https://server.test/v1',
  temperature: 0,
  timeout_seconds: 1.5,
  token_budget: 5000,
  memory_tokens: 300,
  lanes: [
    { ...newLane('plain'), seed: 0, system_prompts: { 'bill/plain': 'Be brief.' } },
    { ...newLane('agent'), model: other, temperature: 0 },
  ],
  shortlist: [other],
});

test.each([settings, someSettings()])(
  'settings survive the form, with zero kept apart from unset',
  (before) => expect(toSettings(toForm(before), before)).toEqual(before),
);

test.each<[Partial<SettingsForm>, string]>([
  [{ temperature: 'warm' }, 'The temperature is not a number.'],
  [{ timeoutSeconds: '' }, 'The timeout is not a number.'],
  [{ maxPasses: '2.5' }, 'The pass limit is not a whole number.'],
  [{ tokenBudget: 'lots' }, 'The token budget is not a whole number.'],
  [{ seed: '-1' }, 'The seed is not a whole number.'],
  [{ seed: '4294967296' }, 'The seed is too large.'],
  [
    { lanes: [{ ...newLane('agent'), temperature: 'x', seed: '' }] },
    'The agent lane’s temperature is not a number.',
  ],
])('%j is refused', (typed, cause) => {
  expect(() => toSettings({ ...toForm(settings), ...typed }, settings)).toThrow(
    expect.objectContaining({ cause }),
  );
});
