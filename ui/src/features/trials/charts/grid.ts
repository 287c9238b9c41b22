// Cases by lanes: which case trips which design.

import type { Tally } from '../../../api/types';
import { number } from '../../../kit/text/format';
import { score, withUnclear } from '../words';
import {
  QUIET,
  rect,
  text,
  widthOf,
  type Box,
  type Drawing,
  type Shape,
  type Subject,
  type Target,
} from './drawing';

const HEAD = 28;
const ROW = 36;
const GAP = 6;
const NARROWEST_CELL = 124;
const WIDEST_TITLE = 260;

function wordsOf(tally: Tally): string {
  const failures = `${number(tally.failed)} failed`;
  if (tally.finished === 0) return failures;
  const words = withUnclear(score(tally), tally.unclear);
  return tally.failed > 0 ? `${words}, ${failures}` : words;
}

/** It fills as far as the share correct goes, and is solid if all were. Unclear runs follow, dashed. */
function cell(box: Box, tally: Tally): Shape[] {
  const shareOf = (runs: number) => runs / Math.max(1, tally.judged + tally.unclear);
  const share = shareOf(tally.correct);
  const unclear = {
    ...box,
    x: box.x + share * box.width,
    width: shareOf(tally.unclear) * box.width,
  };
  const ground = tally.judged > 0 ? { fill: 'well' as const } : { dashed: true };
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const ink = share === 1 ? 'surface' : 'text';
  return [
    rect(box, { ...ground, stroke: tally.judged > 0 ? 'line' : 'line-strong' }),
    rect({ ...box, width: share * box.width }, { fill: share === 1 ? 'text' : 'line-strong' }),
    ...(tally.unclear > 0
      ? [rect(unclear, { fill: 'surface', stroke: 'line-strong', dashed: true })]
      : []),
    text(wordsOf(tally), x, y, { size: 14, anchor: 'middle', ink }, box.width),
  ];
}

export function drawGrid({ report: { cases, lanes }, width: offered }: Subject): Drawing {
  const left = Math.min(WIDEST_TITLE, Math.max(...cases.map(({ title }) => widthOf(title, {}))));
  const needs = lanes.flatMap(({ by_case }) =>
    by_case.map((tally) => widthOf(wordsOf(tally), { size: 14 }) + 2 * GAP),
  );
  const column = Math.max(NARROWEST_CELL, ...needs, (offered - left - 12) / lanes.length);
  const boxOf = (lane: number, place: number): Box => ({
    x: left + 12 + lane * column + GAP,
    y: HEAD + place * ROW,
    width: column - GAP,
    height: ROW - GAP,
  });
  const shapes = cases.map(({ title }, place) =>
    text(title, 0, boxOf(0, place).y + (ROW - GAP) / 2, {}, left),
  );
  const targets: Target[] = [];

  lanes.forEach(({ title, by_case }, lane) => {
    const middle = boxOf(lane, 0).x + (column - GAP) / 2;
    shapes.push(text(title, middle, 11, { bold: true, anchor: 'middle' }));
    by_case.forEach((tally, place) => {
      const box = boxOf(lane, place);
      if (tally.finished + tally.failed === 0) {
        shapes.push(
          text('no runs', middle, box.y + box.height / 2, { ...QUIET, anchor: 'middle' }),
        );
        return;
      }
      targets.push({
        box,
        title: `${title} on “${cases[place]?.title}”`,
        detail: wordsOf(tally),
        picks: (mark) => mark.lane === lane && mark.case === place && mark.result !== 'unfinished',
        shapes: cell(box, tally),
      });
    });
  });
  const width = left + 12 + lanes.length * column;
  return { width, height: HEAD + cases.length * ROW - GAP, shapes, targets };
}
