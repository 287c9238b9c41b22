import { expect, test } from 'vitest';
import type { TrialReport } from '../../../api/types';
import { aReport, aRoute, aTally, someMarks } from '../../../testing/trials';
import { drawAnswers } from './answers';
import { treeOf } from './branches';
import { closerLooks, SHARE } from './charts';
import { labelOf, type Drawing } from './drawing';
import { drawFlow } from './flow';
import { drawGrid } from './grid';
import { neighbour } from './neighbour';
import { drawShare } from './share';
import { sheetOf } from './sheet';
import { axisFor, drawSpread, TOKENS } from './spread';

const of = (report: TrialReport, width = 1000) => ({ report, details: [''], width });

/** Each mark's name, and how many runs it opens. */
function opened({ targets }: Drawing, { marks }: TrialReport) {
  return targets.map((target) => [labelOf(target), marks.filter(target.picks).length]);
}

const mixed = aReport(
  someMarks(12, (n) => ({ result: n < 8 ? 'correct' : n < 10 ? 'wrong' : 'failed' })),
  { tally: aTally({ finished: 10, judged: 10, correct: 8, interval: [0.49, 0.943], failed: 2 }) },
);

function withRoutes(...routes: [words: string, runs: number][]) {
  const places = routes.flatMap(([, runs], place) => Array<number>(runs).fill(place));
  return aReport(
    someMarks(places.length, (n) => ({ route: places[n] })),
    { routes: routes.map(([words, runs]) => ({ route: aRoute(words), runs })) },
  );
}

test('failed runs are apart from the share, and still open', () => {
  expect(opened(drawShare(of(mixed)), mixed)).toEqual([
    ['Agent: 8 of 10 correct, 95% interval 49% to 94%', 10],
    ['Agent, correct: 8 runs', 8],
    ['Agent, wrong: 2 runs', 2],
    ['Agent, failed: 2 runs', 2],
  ]);
  expect(opened(drawGrid(of(mixed)), mixed)).toEqual([['Agent on “Tip”: 8 of 10, 2 failed', 12]]);
});

test('the rarest answers share a row, so that every run has one', () => {
  const marks = someMarks(30, (n) => ({ answer: `$${n}`, result: 'wrong' }));
  const answers = marks.map(({ answer, result }) => ({ case: 0, answer, result, runs: 1 }));
  const report = aReport(marks, { answers });
  const rows = opened(drawAnswers(of(report)), report);
  expect(rows).toHaveLength(10);
  expect(rows[0]).toEqual(['Agent on “Tip”: $0: 1 run, wrong', 1]);
  expect(rows[9]).toEqual(['Agent on “Tip”: 21 other answers: 21 runs', 21]);
});

test.each([
  [0, 10, { step: 10, steps: 1 }],
  [453, 10, { step: 100, steps: 5 }],
  [500, 10, { step: 100, steps: 6 }],
  [3020, 10, { step: 1000, steps: 4 }],
  [0.3, 0.00001, { step: 0.1, steps: 4 }],
])('an axis has round steps, and ends past %d', (most, finest, axis) => {
  expect(axisFor(most, finest)).toEqual(axis);
});

test('each known count is in one bin, and a thousand runs make few marks', () => {
  const marks = someMarks(1002, (n) => ({
    tokens: n === 1000 ? null : n,
    result: n === 1001 ? 'failed' : 'correct',
  }));
  const tokens = {
    least: 0,
    lower_quartile: 250,
    median: 500,
    upper_quartile: 750,
    most: 999,
    unknown: 1,
  };
  const report = aReport(marks, { tokens });
  const targets = opened(drawSpread(of(report), TOKENS), report);
  expect(targets.pop()).toEqual(['Agent, by tokens: median 500, 1 unknown', 1000]);
  expect(targets.map(([, runs]) => runs)).toEqual(Array(25).fill(40));
});

test('a run that went astray is set apart, past the end of the axis', () => {
  const marks = someMarks(5, (n) => ({ tokens: [100, 200, 300, 400, 90_000][n] }));
  const tokens = {
    least: 100,
    lower_quartile: 200,
    median: 300,
    upper_quartile: 400,
    most: 90_000,
    unknown: 0,
  };
  const report = aReport(marks, { tokens });
  expect(opened(drawSpread(of(report), TOKENS), report).slice(3)).toEqual([
    ['Agent, tokens from 400 to 440: 1 run', 1],
    ['Agent, tokens from 800 up: 1 run', 1],
    ['Agent, by tokens: median 300, 100 to 90,000', 5],
  ]);
});

test('paths share a branch until they part, also where one of them ends', () => {
  const tree = treeOf(withRoutes(['m tip m split m', 5], ['m', 2], ['m tip m', 1]).lanes[0].routes);
  expect(tree).toMatchObject({
    stops: { length: 1 },
    runs: 8,
    children: [
      {
        stops: { length: 2 },
        routes: [0, 2],
        children: [
          { stops: [{ name: 'split' }, { kind: 'model' }], depth: 3, runs: 5 },
          { stops: [], runs: 1 },
        ],
      },
      { stops: [], routes: [1] },
    ],
  });
});

test('a step opens the runs that took it, and an ending those of its path', () => {
  const report = withRoutes(['m tip m', 5], ['m', 2]);
  expect(opened(drawFlow(of(report)), report)).toEqual([
    ['Agent, step 1 of paths 1, 2: model, 7 runs', 7],
    ['Agent, step 2 of path 1: tip(), 5 runs', 5],
    ['Agent, step 3 of path 1: model, 5 runs', 5],
    ['Agent, path 1: 5 runs, 5 correct, prompt → model → tip() → model → end', 5],
    ['Agent, path 2: 2 runs, 2 correct, prompt → model → end', 2],
  ]);
});

test('long paths fold to the width, and rare ones share a row', () => {
  const long = (n: number): [string, number] => [`m tool${n} ${'m again '.repeat(40)}`, 1];
  const report = withRoutes(...Array.from({ length: 20 }, (_, n) => long(n)));
  const drawing = drawFlow(of(report, 800));
  expect(drawing.width).toBe(800);
  expect(opened(drawing, report).at(-1)).toEqual([expect.stringContaining('13 other paths'), 13]);
  const boxes = drawing.targets.map(({ box }) => box);
  for (const box of boxes) {
    const after = boxes.filter(({ x, y }) => y === box.y && x > box.x).map(({ x }) => x);
    expect(box.x + box.width).toBeLessThanOrEqual(Math.min(800, ...after));
  }
});

test('every chart can be drawn before any run has finished', () => {
  const report = aReport([], {});
  for (const { draw } of [SHARE, ...closerLooks(report)]) {
    const drawing = draw(of(report, 0));
    expect(drawing.targets).toEqual([]);
    expect(JSON.stringify(drawing)).not.toMatch(/NaN|Infinity|null/);
  }
});

test('a saved picture says that it is recorded, and ends with the conclusion', () => {
  const sheet = sheetOf([SHARE], of({ ...mixed, is_recorded: true }), '12 trials');
  const lines = sheet.parts
    .flatMap(({ shapes }) => shapes)
    .flatMap((one) => (one.kind === 'text' ? one.text : []));
  expect(lines[1]).toBe('Recorded trials · 12 trials · 10 of 12 runs finished, 2 failed');
  expect(lines.at(-1)).toBe('Only Agent has verdicts.');
});

test.each([
  [0, 'ArrowRight', 2],
  [2, 'ArrowRight', 1],
  [2, 'ArrowDown', 3],
  [1, 'ArrowUp', 0],
  [0, 'ArrowLeft', 0],
  [3, 'ArrowDown', 3],
  [0, 'Tab', null],
])('from mark %d, %s leads to %s', (from, key, to) => {
  const corners = [
    [0, 0],
    [0, 40],
    [100, 0],
    [100, 40],
  ];
  const boxes = corners.map(([x, y]) => ({ x, y, width: 90, height: 30 }));
  expect(neighbour(boxes, from, key)).toBe(to);
});
