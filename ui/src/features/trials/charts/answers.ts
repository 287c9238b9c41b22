// What each lane answered to each case, commonest first.

import type { AnswerCount, Mark, TrialResult } from '../../../api/types';
import { count, number } from '../../../kit/text/format';
import { RESULTS } from '../words';
import {
  path,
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

const HEAD = 26;
const ROW = 30;
const BAR = 5;
const GAP = 24;
const NARROWEST_COLUMN = 170;
/** Rows for each case, if there is one and if there are several. */
const MOST_ROWS = { alone: 10, among: 4 };

const SIGNS: Partial<Record<TrialResult, string>> = {
  correct: 'm-5 0l3.5 3.5l6.5-7.5',
  wrong: 'm-4-4l8 8m0-8l-8 8',
  unclear: 'm-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0m5-5v10m1.5-9.5v9m1.5-8v7',
};

const sum = (answers: AnswerCount[]) => answers.reduce((all, { runs }) => all + runs, 0);

function row(box: Box, words: string, runs: number, of: number, result?: TrialResult): Shape[] {
  const [y, sign, figure] = [box.y + 10, result && SIGNS[result], number(runs)];
  const [type, indent] = [{ size: 14, bold: result === 'correct' }, sign ? 18 : 0];
  const track = { ...box, y: box.y + box.height - BAR, height: BAR };
  const fill = result === 'correct' ? 'text' : 'line-strong';
  return [
    rect(track, { fill: 'well' }, 2),
    rect({ ...track, width: Math.max(2, (box.width * runs) / of) }, { fill }, 2),
    ...(sign ? [path(`M${box.x + 7} ${y}${sign}`, 'text', 1.8)] : []),
    text(words, box.x + indent, y, type, box.width - indent - 14 - widthOf(figure, type)),
    text(figure, box.x + box.width - 2, y, { size: 14, anchor: 'end' }),
  ];
}

/** A lane's answers to one case. The rarest share the last row. */
function column(all: AnswerCount[], most: number, first: Box, lane: number, about: string) {
  const shown = all.length > most ? all.slice(0, most - 1) : all;
  const groups = shown.map((answer) => [answer]);
  if (shown.length < all.length) groups.push(all.slice(shown.length));

  return groups.map((group, place): Target => {
    const box = { ...first, y: first.y + place * ROW };
    const only = group.length === 1 ? group[0] : undefined;
    const words = only ? (only.answer ?? 'no answer') : `${number(group.length)} other answers`;
    const verdict = only ? `, ${RESULTS[only.result].label.toLowerCase()}` : '';
    const gave = (mark: Mark) => (one: AnswerCount) =>
      one.case === mark.case && one.answer === mark.answer && one.result === mark.result;
    return {
      box,
      title: `${about}: ${words}`,
      detail: count(sum(group), 'run') + verdict,
      picks: (mark) => mark.lane === lane && group.some(gave(mark)),
      shapes: row(box, words, sum(group), sum(all), only?.result),
    };
  });
}

export function drawAnswers({ report: { cases, lanes }, width: offered }: Subject): Drawing {
  const step = Math.max(NARROWEST_COLUMN, (offered + GAP) / lanes.length);
  const width = lanes.length * step - GAP;
  const most = cases.length > 1 ? MOST_ROWS.among : MOST_ROWS.alone;
  const shapes = lanes.map(({ title }, lane) => text(title, lane * step, 11, { bold: true }));
  const targets: Target[] = [];
  let y = HEAD;

  cases.forEach((question, place) => {
    if (cases.length > 1) {
      shapes.push(text(question.title, 0, y + 11, QUIET, width));
      y += 23;
    }
    const columns = lanes.map(({ title, answers }, lane) => {
      const first = { x: lane * step, y, width: step - GAP, height: ROW - 4 };
      const own = answers.filter((answer) => answer.case === place);
      if (own.length === 0) shapes.push(text('no finished run', first.x, y + 12, QUIET));
      return column(own, most, first, lane, `${title} on “${question.title}”`);
    });
    targets.push(...columns.flat());
    y += ROW * Math.max(1, ...columns.map(({ length }) => length)) + 5;
  });
  return { width, height: y - 8, shapes, targets };
}
