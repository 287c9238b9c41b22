import { expect, test } from 'vitest';
import { aGroup, anOutline, aRun, aStep, MODEL, pass, TOOL } from '../../testing/builders';
import { aRevisedRun } from '../../testing/plans';
import { chartOf, nodeAt, openingOf, workersIn } from '../diagram/chart';
import { layOutShapes } from '../diagram/shapes';
import { headingsOf } from '../lane/headings';
import { momentsOf } from '../story/tell';
import { groupTitle, trailTitle } from '../story/trail';
import { cellsOf } from '../timeline/cells';

const DECIDE = { kind: 'decide', text: '' } as const;
const STAGES = [
  anOutline('ask', { shape: 'vote', parts: ['strict', 'kind'] }),
  anOutline('reply', { shape: 'route', parts: ['happy', 'sad'] }),
  anOutline('polish', { shape: 'repeat', parts: ['write', 'test'] }),
];

const shaped = momentsOf(aRun({ status: 'finished' }), [
  aGroup('1', 'stage', 'ask'),
  aGroup('1/1', 'branch', 'strict'),
  aGroup('1/2', 'branch', 'kind'),
  aStep('1/1/1', MODEL),
  aStep('1/2/1', MODEL),
  aStep('1/1/2', MODEL),
  aStep('1/3', DECIDE),
  aGroup('2', 'stage', 'reply'),
  aStep('2/1', DECIDE),
  aGroup('2/2', 'stage', 'sad'),
  aStep('2/2/1', MODEL),
  aGroup('3', 'stage', 'polish'),
  aGroup('3/1', 'try', 'try'),
  aGroup('3/1/1', 'stage', 'write'),
  aStep('3/1/1/1', MODEL),
  aGroup('3/1/2', 'stage', 'test'),
  aStep('3/1/2/1', TOOL),
  aStep('3/1/3', DECIDE),
]);

test('a heading names the voter whenever it changes, and nothing that goes on', () => {
  const headings = shaped
    .map((moment, index) => headingsOf(moment, shaped[index - 1]))
    .map(({ section, inner }) => [section && groupTitle(section), trailTitle(inner)]);
  expect(headings.slice(1, -1)).toEqual([
    ['Stage 1 · ask', 'strict'],
    [null, 'kind'],
    [null, 'strict'],
    [null, ''],
    ['Stage 2 · reply', ''],
    [null, 'sad'],
    ['Stage 3 · polish', 'Try 1 › write'],
    [null, 'Try 1 › test'],
    [null, ''],
  ]);
});

test('each voter keeps its own row of the scrubber', () => {
  expect(
    cellsOf(shaped, 1)
      .slice(0, 5)
      .map(({ row }) => row),
  ).toEqual([null, 0, 1, 0, null]);
});

test('every moment of a vote, a route and a repeat lights its own node', () => {
  const { boxes, arrows } = layOutShapes(openingOf(shaped), STAGES, workersIn(shaped));
  const labelOf = (id: string) => boxes.find((box) => box.id === id)?.label;
  expect(shaped.map(nodeAt).map(labelOf).join(' ')).toBe(
    'prompt strict kind strict count route sad write test check end',
  );
  expect(arrows.map(({ from, to }) => `${labelOf(from)} ${labelOf(to)}`)).toEqual(
    expect.arrayContaining(['kind count', 'route happy', 'write test', 'check write', 'check end']),
  );
});

test('all of a planner’s steps light their phase', () => {
  const lit = new Set(momentsOf(aRun({ status: 'finished' }), aRevisedRun()).map(nodeAt));
  expect([...lit]).toEqual(chartOf('planner', []).nodes.map(({ id }) => id));
});

test('a run in which the host writes has a node for it', () => {
  const moments = momentsOf(aRun(), [
    aStep('1', pass(1)),
    aStep('1/1', { kind: 'host', text: '' }),
  ]);
  const { nodes } = chartOf('agent', [], openingOf(moments));
  expect(nodes.find(({ id }) => id === nodeAt(moments[1]))?.label).toBe('host');
  expect(openingOf(moments.slice(0, 1))).toHaveLength(1);
});
