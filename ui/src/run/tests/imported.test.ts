import { expect, test } from 'vitest';
import { aReply, aRun, MODEL, someSettings, TOOL } from '../../testing/builders';
import {
  anImportedGroup,
  anImportedPass,
  anImportedRun,
  anImportedStep,
} from '../../testing/imported';
import { Lane } from '../state/lane.svelte';
import { nextOf } from '../story/findings';
import { canForkAt, canResume, modelAfter } from '../story/forks';
import { trailTitle } from '../story/trail';
import { narrate } from '../story/words/narrate';
import { story } from './story';

const RUN = anImportedRun();
const error = { cause: 'The gauge is down.', remedy: null };

/** A tool that runs an agent, and then fails. */
const delegation = () => [
  ...anImportedPass('1', 'pilot'),
  anImportedStep('1/2', TOOL, { name: 'pilot', error }),
  ...anImportedPass('1/2/1'),
  ...anImportedPass('2'),
];

test('a trace is told with no more than it shows', () => {
  const steps = [
    ...anImportedPass('1', 'tides'),
    anImportedStep('1/2', TOOL, { result: 'High at noon' }),
    anImportedStep('1/3', TOOL, { foreign: { unanswered: true } }),
    anImportedStep('2', { ...TOOL, decided_by: 'host' }),
    anImportedStep('3', { kind: 'user', text: 'And low tide?', images: [] }),
    anImportedStep('4', { kind: 'span' }),
    anImportedStep('5', MODEL, { reply: aReply() }),
    anImportedStep('6', MODEL, { reply: aReply({ text: 'At', cut_off: true }) }),
  ];
  expect(story(RUN, steps)).toEqual([
    'User asks (you)',
    'Model asks for a tool (model)',
    'Tool returns (model)',
    'Tool has no result (model)',
    'Tool runs',
    'User writes (you)',
    'Host records a span',
    'Model is called',
    'Model is cut off',
    'Trace ends',
  ]);
});

test('a sub-agent stands between its call and its result, which has the error', () => {
  const lane = new Lane(RUN, delegation());
  expect(lane.moments.map((at) => [narrate(at, RUN).label, trailTitle(at.trail)])).toEqual([
    ['User asks', ''],
    ['Model asks for a tool', 'Pass 1'],
    ['Host starts a sub-agent', 'Pass 1'],
    ['Model replies', 'Pass 1 › Sub-agent 1 › Pass 1'],
    ['Tool call fails', 'Pass 1'],
    ['Model replies', 'Pass 2'],
    ['Trace ends', ''],
  ]);
  expect(lane.errors).toEqual([4]);
  expect(['', '1', '1/2', '9'].map((path) => lane.positionOf(path))).toEqual([0, 1, 4, null]);
});

test('an agent’s error is told after its steps, and the run’s at the end', () => {
  const run = anImportedRun({ status: 'failed', error });
  const steps = [anImportedGroup('1', 'agent', { error }), ...anImportedPass('1/1')];
  expect(story(run, steps).slice(2)).toEqual(['Agent fails', 'Run fails']);
  expect(new Lane(run, steps).errors).toEqual([2, 3]);
});

test('a step is found again after a late span has shifted it', () => {
  const named = (path: string, id: string) => anImportedStep(path, TOOL, { foreign: { id } });
  const before = new Lane(RUN, [named('1', 'b')]);
  const after = new Lane(RUN, [named('1', 'a'), named('2', 'b')]);
  expect(before.moments.map((moment) => after.positionLike(moment))).toEqual([0, 2, 3]);
  expect(after.moments.map((moment) => before.positionLike(moment))).toEqual([0, null, 1, 2]);
});

test('a trace goes on only from a model call, and never on the model that it names', () => {
  const { moments } = new Lane(RUN, delegation());
  const kinds = moments.filter((moment) => canForkAt(moment, RUN)).map(({ kind }) => kind);
  expect(kinds).toEqual(['model', 'model', 'model']);
  expect(modelAfter(RUN.setup, someSettings())?.spec).toBe('local:tiny');
  expect(canResume(anImportedRun({ status: 'failed' }))).toBe(false);
  expect(canResume(aRun({ status: 'failed' }))).toBe(true);
});

test('after the last of some positions comes the first', () => {
  expect([0, 2, 5].map((here) => nextOf([2, 5], here))).toEqual([2, 5, 2]);
  expect([2, 5, 9].map((here) => nextOf([2, 5], here, -1))).toEqual([5, 2, 5]);
  expect(nextOf([], 0)).toBeUndefined();
});

test('a run from a Passlight file goes on with the model of the settings', () => {
  const named = { model: 'openai:big', base_url: 'https://server.test/v1' };
  const after = (setup: object) => modelAfter(aRun({}, setup).setup, someSettings());
  expect(after(named)).toMatchObject({ spec: named.model, base_url: named.base_url });
  expect(after({ ...named, from_file: true })).toMatchObject({
    spec: 'local:tiny',
    base_url: null,
  });
  expect(after({ model: null, from_file: true })).toBeNull();
});
