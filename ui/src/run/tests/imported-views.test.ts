import { expect, test } from 'vitest';
import type { Step } from '../../api/types';
import { aRun, DIRECTORY, MODEL, TOOL } from '../../testing/builders';
import {
  anImportedGroup,
  anImportedPass,
  anImportedRun,
  anImportedStep,
} from '../../testing/imported';
import { callSizes } from '../inspector/context/sizes';
import { setupFacts, stepFacts } from '../inspector/facts';
import { recordsOf } from '../inspector/raw';
import { tabsFor } from '../inspector/tabs';
import { timedGroups } from '../lane/headings';
import { tagOf } from '../lane/tag';
import { matchesOf } from '../origin/matches';
import { figuresIn } from '../origin/numbers';
import { momentsOf } from '../story/tell';
import { exchangesOf } from '../views/sequence/exchanges';
import { viewAfter, viewIn } from '../views/views';
import { waterfallOf } from '../views/waterfall/rows';

const RUN = anImportedRun();
const UNTIMED = { foreign: { untimed: true }, duration_ms: 0 };
const told = (...steps: Step[]) => momentsOf(RUN, steps);

test('what a trace does not say is unknown, and never nothing', () => {
  const step = anImportedStep('1', { ...MODEL, message_count: 0 }, UNTIMED);
  expect(stepFacts(step, RUN.setup)).toMatchObject({
    'Messages sent': 'unknown',
    'Tokens in': 'unknown',
    Time: 'unknown',
    Cost: 'unknown',
  });
  expect(setupFacts({ ...RUN.setup, model: null }, DIRECTORY)['First model']).toBe('unknown');
  expect(callSizes(told(step), null)).toMatchObject([{ input: null, resent: null, output: null }]);
});

test('a pass has no time if its model call has none', () => {
  const moments = told(
    ...anImportedPass('1', 'tides', UNTIMED),
    anImportedStep('1/2', TOOL, { duration_ms: 40 }),
    ...anImportedPass('2', undefined, { started_at: 50_000, duration_ms: 7 }),
  );
  expect([...timedGroups(moments, RUN.setup)]).toEqual(['2']);
  const { rows } = waterfallOf(moments, RUN, { now: null, isQueued: () => false });
  expect(rows.map(({ time }) => time)).toEqual(['', '', 'unknown', '40 ms', '7 ms', '7 ms', '']);
});

test('the Raw tab has a step’s records with its agent’s, and the run’s at either end', () => {
  const moments = told(
    anImportedGroup('1', 'agent', { foreign: { raw: ['of the agent'] } }),
    ...anImportedPass('1/1', 'tides', { foreign: { raw: ['of the call'] } }),
    anImportedStep('1/1/2', TOOL),
  );
  expect(moments.map((moment) => recordsOf(moment, RUN.setup))).toEqual([
    ['of the run'],
    ['of the call', 'of the agent'],
    [],
    ['of the run'],
  ]);
  expect(moments.slice(1, 3).map((at) => tabsFor(at, RUN.setup).map(({ id }) => id))).toEqual([
    ['readable', 'context', 'raw', 'json'],
    ['readable', 'json'],
  ]);
});

test('a call with steps inside it is one arrow out and one back', () => {
  const moments = told(
    anImportedStep('1', TOOL, { result: 'Noon' }),
    anImportedStep('1/1', { kind: 'span' }),
    anImportedStep('2', TOOL, { foreign: { unanswered: true } }),
  );
  const arrows = moments.slice(1).flatMap((moment) => exchangesOf(moment, RUN));
  expect(arrows.map(({ from, to, caption }) => `${from} ${to}: ${caption}`)).toEqual([
    'host tool: call',
    'host host: records a span',
    'tool host: result',
    'host host: has no result for',
    'host host: trace ends',
  ]);
});

test('a trace’s result cannot pass for live data', () => {
  const moments = told(anImportedStep('1', TOOL, { result: { source: 'live: a gauge', m: 4 } }));
  expect(moments.map(tagOf)).toEqual([undefined, undefined, undefined]);
});

test('a quick look for a number reads the prompt and the latest steps', () => {
  const run = { ...RUN, setup: { ...RUN.setup, prompt: 'Berth 417?' } };
  const results = ['1', '2', '3', '4'].map((path) => anImportedStep(path, TOOL, { result: 417 }));
  const moments = momentsOf(run, results);
  const found = (reach?: number) =>
    matchesOf(figuresIn('417')[0], moments[5], [{ run, moments }], reach).map((at) => at.position);
  expect(found()).toEqual([0, 1, 2, 3, 4]);
  expect(found(2)).toEqual([0, 3, 4]);
});

test('a trace has no source to show', () => {
  expect(viewAfter('waterfall', aRun().setup)).toBe('source');
  expect(viewAfter('waterfall', RUN.setup)).toBe('cards');
  expect(viewIn('source', RUN.setup)).toBe('cards');
});
