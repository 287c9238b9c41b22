// The share that each lane got right, with its interval, beside the count of each result.

import type { Mark, TrialReport, TrialResult } from '../../../api/types';
import { count, number, percent } from '../../../kit/text/format';
import { intervalWords, RESULTS, score, withUnclear } from '../words';
import {
  LANE_COLUMN,
  laneLabel,
  path,
  QUIET,
  rect,
  text,
  widthOf,
  type Drawing,
  type Shape,
  type Subject,
  type Target,
} from './drawing';

const HEAD = 26;
const ROW = 44;
const FIGURES = 120;
const NARROWEST_COUNT = 66;
const NARROWEST_AXIS = 120;

const isJudged = ({ result }: Mark) => result === 'correct' || result === 'wrong';

/** While trials go on, unfinished runs come and go, and their column would flicker. */
function resultsIn({ marks, set }: TrialReport): TrialResult[] {
  const seen = new Set<TrialResult>(['correct', 'wrong', ...marks.map(({ result }) => result)]);
  if (set.is_running) seen.delete('unfinished');
  return (Object.keys(RESULTS) as TrialResult[]).filter((result) => seen.has(result));
}

export function drawShare(subject: Subject): Drawing {
  const { lanes, marks } = subject.report;
  const results = resultsIn(subject.report);
  const columns = results.map((result) =>
    Math.max(NARROWEST_COUNT, widthOf(RESULTS[result].label, QUIET) + 10),
  );
  const widthFrom = (place: number) => columns.slice(place).reduce((sum, one) => sum + one, 0);
  const besides = LANE_COLUMN + FIGURES + widthFrom(0) + 4;
  const axis = Math.max(NARROWEST_AXIS, subject.width - besides);
  const [width, height] = [besides + axis, HEAD + lanes.length * ROW];
  const xOf = (share: number) => LANE_COLUMN + 12 + share * (axis - 12);
  const middleOf = (place: number) => width - widthFrom(place) + (columns[place] ?? 0) / 2;
  const ticks = axis > 260 ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1];

  const shapes: Shape[] = [
    ...ticks.flatMap((tick) => [
      path(`M${xOf(tick)} ${HEAD}V${height}`, 'line'),
      text(percent(tick), xOf(tick), 10, { ...QUIET, anchor: 'middle' }),
    ]),
    ...results.map((result, place) =>
      text(RESULTS[result].label, middleOf(place), 10, { ...QUIET, anchor: 'middle' }),
    ),
  ];
  const targets: Target[] = [];

  lanes.forEach(({ title, tally }, lane) => {
    const [top, y] = [HEAD + lane * ROW, HEAD + (lane + 0.5) * ROW];
    const figuresAt = xOf(1) + 24;
    shapes.push(...laneLabel(subject, lane, y));
    if (tally.interval) {
      const share = tally.correct / tally.judged;
      const [low, high] = [xOf(tally.interval[0]), xOf(tally.interval[1])];
      targets.push({
        box: { x: LANE_COLUMN, y: top + 2, width: axis + FIGURES, height: ROW - 4 },
        title,
        detail: `${withUnclear(`${score(tally)} correct`, tally.unclear)}, 95% interval ${intervalWords(tally.interval)}`,
        picks: (mark) => mark.lane === lane && isJudged(mark),
        shapes: [
          path(`M${low} ${y - 7}v14M${low} ${y}H${high}M${high} ${y - 7}v14`, 'muted', 2),
          rect({ x: xOf(share) - 8, y: y - 8, width: 16, height: 16 }, { fill: 'text' }, 8),
          text(percent(share), figuresAt, y - 8, { size: 17, bold: true }),
          text(intervalWords(tally.interval), figuresAt, y + 10, QUIET),
        ],
      });
    } else shapes.push(text(withUnclear(null, tally.unclear), figuresAt, y, QUIET));

    results.forEach((result, place) => {
      const picks = (mark: Mark) => mark.lane === lane && mark.result === result;
      const runs = marks.filter(picks).length;
      const box = { x: middleOf(place) - 28, y: top + 7, width: 56, height: ROW - 14 };
      const figure = (ink: 'text' | 'muted') =>
        text(number(runs), middleOf(place), y, { anchor: 'middle', ink });
      if (runs === 0) return void shapes.push(figure('muted'));
      const edge = { stroke: 'line-strong', dashed: result === 'failed' } as const;
      targets.push({
        box,
        title: `${title}, ${RESULTS[result].label.toLowerCase()}`,
        detail: count(runs, 'run'),
        picks,
        shapes: [rect(box, edge, 6), figure('text')],
      });
    });
  });
  return { width, height, shapes, targets };
}
