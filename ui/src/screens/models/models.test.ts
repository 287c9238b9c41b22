import { describe, expect, test } from 'vitest';
import type { Settings } from '../../api/types';
import { figuresOf } from '../../run/models/figures';
import { pricedAs, toCommand, toForm } from '../../run/models/price-form';
import { modelName, placeOf } from '../../run/settings/address';
import { newLane } from '../../run/settings/lanes';
import { adding, knownModels, modelsInUse, removing, using } from '../../run/settings/shortlist';
import { whereabouts } from '../../run/settings/whereabouts';
import { aLocalModel, DIRECTORY, someSettings } from '../../testing/builders';
import { matching } from './server/matching';

const TINY = { spec: 'local:tiny', base_url: null };
const FILE = { spec: 'local:/models/own.gguf', base_url: null };
const QWEN = { spec: 'ollama:qwen3:8b', base_url: 'http://ollama.test:11434' };
const HOSTED = { spec: 'openai:big', base_url: null };

const stock = (settings: Partial<Settings>) => ({ ...DIRECTORY, settings: someSettings(settings) });

test.each([
  [TINY, 'Tiny', 'this computer'],
  [FILE, 'own.gguf', 'this computer'],
  [QWEN, 'qwen3:8b', 'ollama.test:11434'],
  [HOSTED, 'big', 'OpenAI'],
  [{ spec: 'openai:maker/small', base_url: 'not a URL' }, 'maker/small', 'not a URL'],
])('%j is %s on %s', (model, name, place) => {
  expect([modelName(model.spec, DIRECTORY), placeOf(model, DIRECTORY)]).toEqual([name, place]);
});

test('a choice says what it lacks', () => {
  expect(whereabouts(TINY, DIRECTORY)).toContain('downloads 300 MB');
  expect(whereabouts(HOSTED, DIRECTORY)).toContain('no key yet');
});

describe('the shortlist', () => {
  test('takes a model once, and none that the engine lists', () => {
    expect(adding(stock({ shortlist: [QWEN] }), QWEN, TINY, FILE).shortlist).toEqual([QWEN, FILE]);
  });

  test('keeps one name on two servers apart', () => {
    const twin = { ...QWEN, base_url: 'http://other.test' };
    expect(removing(stock({ shortlist: [QWEN, twin] }), QWEN).shortlist).toEqual([twin]);
  });

  test('keeps the model that a new one replaces', () => {
    expect(using(stock({ model: HOSTED.spec }), QWEN)).toMatchObject({
      model: QWEN.spec,
      base_url: QWEN.base_url,
      shortlist: [HOSTED, QWEN],
    });
  });

  test('is offered with the local models and whatever is chosen', () => {
    expect(knownModels(stock({ model: HOSTED.spec, shortlist: [QWEN] }))).toEqual([
      QWEN,
      TINY,
      HOSTED,
    ]);
  });
});

test('a model that every lane overrides is not in use', () => {
  const lane = { ...newLane('agent'), model: QWEN };
  expect(modelsInUse(someSettings({ lanes: [lane, lane] }))).toEqual([QWEN]);
  expect(modelsInUse(someSettings({ lanes: [{ ...lane, model: null }, lane] }))).toEqual([
    TINY,
    QWEN,
  ]);
});

test('a list is filtered by every typed word', () => {
  const names = ['Qwen3-8B', 'qwen3-32b', 'llama-8b'];
  expect(matching(names, ' 8b qwen')).toEqual(['Qwen3-8B']);
  expect(matching(names, '')).toEqual(names);
});

test('an unfinished download says how far it came, and a missing licence is unknown', () => {
  expect(figuresOf(aLocalModel({ disk_bytes: 120e6 }))).toEqual([
    '120 MB of 300 MB downloaded',
    'Needs about 500 MB of memory',
    'Licence: unknown',
  ]);
});

test('a model that is being converted does not claim more than its download', () => {
  expect(figuresOf(aLocalModel({ disk_bytes: 420e6 }))[0]).toBe('Downloaded, but not ready yet');
});

describe('prices', () => {
  const priced = { server: 'ollama.test:11434', model: 'qwen3:8b' };
  const price = { input: 0, cached_input: null, output: 1.5, date: null };

  test('go by host and name, and a local model needs none', () => {
    expect([QWEN, TINY].map((model) => pricedAs(model, []))).toEqual([priced, null]);
  });

  test('may be typed with a dollar sign, but not left empty', () => {
    const form = { ...toForm(priced), input: '0', output: ' $1.50' };
    expect(toCommand(form)).toEqual({ command: 'save_price', ...priced, price });
    expect(() => toCommand({ ...form, input: '' })).toThrow(
      expect.objectContaining({ cause: 'The input price is not a number.' }),
    );
  });
});
