import { expect, test } from 'vitest';
import type { StageOutline } from '../../api/types';
import { anOutline, aRun, aStep, MODEL, pass, TOOL } from '../../testing/builders';
import { chartOf, nodeAt, protocolAt } from '../diagram/chart';
import { layOut } from '../diagram/layout';
import { nearby } from '../lane/nearby';
import { momentsOf } from '../story/tell';
import { arcsOf, cellsOf, MOST_CELLS, strideFor } from '../timeline/cells';

function loopOf(passes: number) {
  const steps = Array.from({ length: passes }, (_, index) => index + 1).flatMap((number) => [
    aStep(`${number}`, pass(number)),
    aStep(`${number}/1`, MODEL),
    aStep(`${number}/2`, TOOL),
  ]);
  return momentsOf(aRun({ status: 'finished' }), steps);
}

test('the agent’s diagram is lit round its loop', () => {
  expect(loopOf(2).map(nodeAt)).toEqual(['prompt', 'model', 'tools', 'model', 'tools', 'end']);
});

test('the diagram tells the prompt protocol from the first request that uses it', () => {
  const moments = momentsOf(aRun(), [
    aStep('1', pass(1)),
    aStep('1/1', { ...MODEL, protocol: 'native' }, { turned_down: true }),
    aStep('1/2', { ...MODEL, protocol: 'prompt' }),
    aStep('1/3', TOOL),
  ]);
  const protocols = moments.map((_, position) => protocolAt(moments, position));
  expect(protocols).toEqual([null, null, 'prompt', 'prompt']);
});

test('two arguments from one result are drawn as one arc', () => {
  const links = ['a', 'b'].map((argument) => ({
    argument,
    written: '#abc123',
    from: '1',
    turn: null,
  }));
  const steps = [aStep('1', TOOL), aStep('2', MODEL), aStep('3', { ...TOOL, links })];
  expect(arcsOf(momentsOf(aRun(), steps), 1)).toEqual([{ from: 1, to: 3 }]);
});

test('a long workflow’s nodes fit the diagram and do not overlap', () => {
  const stages: StageOutline[] = [
    anOutline('read the request'),
    ...['flights', 'hotels', 'weather', 'add up the costs'].map((name) =>
      anOutline(name, { worker: 'tool' }),
    ),
    anOutline('reply'),
  ];
  const { boxes, width, arrows } = layOut(chartOf('workflow', stages));
  expect(arrows).toHaveLength(stages.length + 1);
  for (const box of boxes) {
    expect(box.x - box.width / 2).toBeGreaterThan(-0.01);
    expect(box.x + box.width / 2).toBeLessThan(width + 0.01);
    const touching = boxes.filter(
      (other) => other.y === box.y && Math.abs(other.x - box.x) < (other.width + box.width) / 2,
    );
    expect(touching).toEqual([box]);
  }
});

test.each([0, 19, 20, 5000, 19_999])(
  'few of 20,000 cards are drawn, with number %d among them',
  (position) => {
    const { start, end } = nearby(position, 20_000);
    expect(start <= position && position < end).toBe(true);
    expect(end - start).toBeLessThanOrEqual(60);
  },
);

test.each([60, 5000])('the scrubber of %d passes has few cells, of both authors', (passes) => {
  const moments = loopOf(passes);
  const cells = cellsOf(moments, strideFor(moments.length));
  expect(cells.length).toBeLessThanOrEqual(MOST_CELLS);
  expect(cells.map(({ author }) => author)).toEqual(expect.arrayContaining(['model', 'tool']));
});
