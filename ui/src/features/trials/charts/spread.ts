// How far tokens, time or cost spread: a histogram for each lane, above its quartiles.

import type { LaneResults, Mark, Spread } from '../../../api/types';
import { count, duration, number } from '../../../kit/text/format';
import { dollars, rate } from '../../../kit/text/money';
import {
  LANE_COLUMN,
  laneLabel,
  path,
  QUIET,
  rect,
  text,
  type Drawing,
  type Shape,
  type Subject,
  type Target,
} from './drawing';

export interface Measure {
  key: 'tokens' | 'working_ms' | 'cost';
  name: string;
  words: (value: number) => string;
  /** For the round values of an axis, where those read differently. */
  roundWords?: (value: number) => string;
  /** The axis takes no smaller step. */
  finest: number;
}

export const TOKENS: Measure = {
  key: 'tokens',
  name: 'tokens',
  words: (tokens) => number(Math.round(tokens)),
  finest: 10,
};
export const TIME: Measure = {
  key: 'working_ms',
  name: 'time',
  words: duration,
  roundWords: (ms) => (ms < 1000 ? `${ms} ms` : `${number(ms / 1000)} s`),
  finest: 10,
};
export const COST: Measure = {
  key: 'cost',
  name: 'cost',
  words: (cost) => (cost === 0 ? 'free' : dollars(cost)),
  roundWords: rate,
  finest: 0.00001,
};

const HEAD = 26;
const ROW = 62;
const TALLEST_BAR = 34;
const FIGURES = 190;
const NARROWEST_AXIS = 300;
const MOST_STEPS = 5;
const BINS_IN_A_STEP = 5;

/** An axis from 0 in round steps. It ends past `most`, so that every value is inside a bin. */
export function axisFor(most: number, finest: number): { step: number; steps: number } {
  const rough = Math.max(finest, most / MOST_STEPS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5].map((round) => round * power).find((one) => one >= rough) ?? 10 * power;
  return { step, steps: binOf(most, step) + 1 };
}

/** How far the axis goes. One run that went astray must not squeeze all others into one bin. */
function reachOf(spreads: Spread[]): number {
  const greatest = Math.max(0, ...spreads.map(({ most }) => most));
  const usual = Math.max(0, ...spreads.map(({ upper_quartile }) => upper_quartile));
  return usual > 0 && greatest > 4 * usual ? 1.5 * usual : greatest;
}

/** A value on an edge is in the upper bin, even where dividing falls a hair short. */
function binOf(value: number, size: number): number {
  return Math.floor(value / size + 1e-9);
}

function figures(spread: Spread, { words }: Measure): [median: string, range: string] {
  const [least, most] = [words(spread.least), words(spread.most)];
  const range = least === most ? 'in every run' : `${least} to ${most}`;
  return [words(spread.median), spread.unknown ? `${number(spread.unknown)} unknown` : range];
}

function absence({ tally }: LaneResults, { key }: Measure): string {
  if (tally.finished === 0) return 'no finished run';
  return key === 'cost' ? 'unknown: no price or count' : 'unknown';
}

export function drawSpread(subject: Subject, measure: Measure): Drawing {
  const { lanes, marks } = subject.report;
  const { key, name, roundWords = measure.words } = measure;
  const valueOf = (mark: Mark) =>
    mark.result === 'failed' || mark.result === 'unfinished' ? null : mark[key];
  const spreads = lanes.flatMap((lane) => lane[key] ?? []);
  const { step, steps } = axisFor(reachOf(spreads), measure.finest);
  const [binSize, end] = [step / BINS_IN_A_STEP, step * steps];
  // What lies past the end shares one bin, which stands a little apart.
  const beyond = (steps + 1) * BINS_IN_A_STEP - 1;
  const isCut = spreads.some(({ most }) => binOf(most, step) >= steps);
  const axis = Math.max(NARROWEST_AXIS, subject.width - LANE_COLUMN - FIGURES - 32);
  const binWidth = axis / ((isCut ? steps + 1 : steps) * BINS_IN_A_STEP);
  const leftOf = (bin: number) => LANE_COLUMN + bin * binWidth;
  const xOf = (value: number) => leftOf(value > end ? beyond + 0.5 : value / binSize);
  // With nothing but zeros, an axis would suggest a scale that is not there.
  const hasAxis = spreads.some(({ most }) => most > 0);
  const [right, height] = [LANE_COLUMN + (hasAxis ? axis + 32 : 0), HEAD + lanes.length * ROW];

  const shapes: Shape[] = hasAxis ? [text('Median, and range', right + 10, 10, QUIET)] : [];
  if (isCut) shapes.push(text('more', xOf(Infinity), 10, { ...QUIET, anchor: 'middle' }));
  for (let tick = 0; hasAxis && tick <= steps; tick++) {
    const x = xOf(tick * step);
    shapes.push(path(`M${x} ${HEAD}V${height}`, 'line'));
    shapes.push(text(tick ? roundWords(tick * step) : '0', x, 10, { ...QUIET, anchor: 'middle' }));
  }
  const targets: Target[] = [];

  lanes.forEach((results, lane) => {
    const [top, spread] = [HEAD + lane * ROW, results[key]];
    const [y, floor] = [top + ROW / 2, top + TALLEST_BAR + 8];
    shapes.push(...laneLabel(subject, lane, y));
    if (!spread)
      return void shapes.push(text(absence(results, measure), LANE_COLUMN + 10, y, QUIET));

    const binAt = (mark: Mark) => {
      const value = mark.lane === lane ? valueOf(mark) : null;
      if (value === null) return null;
      return binOf(value, step) < steps ? binOf(value, binSize) : beyond;
    };
    const bins = new Map<number, number>();
    for (const bin of hasAxis ? marks.map(binAt) : [])
      if (bin !== null) bins.set(bin, (bins.get(bin) ?? 0) + 1);
    const fullest = Math.max(...bins.values());
    for (const [bin, runs] of [...bins].sort(([a], [b]) => a - b)) {
      const [x, tall] = [leftOf(bin), Math.max(3, (TALLEST_BAR * runs) / fullest)];
      const bar = { x: x + 1, y: floor - tall, width: binWidth - 2, height: tall };
      const from = roundWords(bin === beyond ? end : bin * binSize);
      const to = bin === beyond ? 'up' : `to ${roundWords((bin + 1) * binSize)}`;
      targets.push({
        box: { x, y: top + 5, width: binWidth, height: floor - top - 4 },
        title: `${results.title}, ${name} from ${from} ${to}`,
        detail: count(runs, 'run'),
        picks: (mark) => binAt(mark) === bin,
        measure: valueOf,
        shapes: [rect(bar, { fill: 'line-strong' }, 2)],
      });
    }
    if (hasAxis) shapes.push(...quartiles(spread, xOf, floor + 9));

    const [median, range] = figures(spread, measure);
    const box = { x: right, y: y - 22, width: FIGURES, height: 44 };
    targets.push({
      box,
      title: `${results.title}, by ${name}`,
      detail: `median ${median}, ${range}`,
      picks: (mark) => binAt(mark) !== null,
      measure: valueOf,
      shapes: [
        text(median, right + 10, y - 8, { size: 17, bold: true }),
        text(range, right + 10, y + 10, QUIET),
      ],
    });
  });
  return { width: right + FIGURES, height, shapes, targets };
}

function quartiles(spread: Spread, xOf: (value: number) => number, y: number): Shape[] {
  const dot = { x: xOf(spread.median) - 5, y: y - 5, width: 10, height: 10 };
  return [
    path(`M${xOf(spread.least)} ${y}H${xOf(spread.most)}`, 'muted', 1.2),
    path(`M${xOf(spread.lower_quartile)} ${y}H${xOf(spread.upper_quartile)}`, 'text', 5),
    rect(dot, { fill: 'surface', stroke: 'text', thickness: 2 }, 5),
  ];
}
