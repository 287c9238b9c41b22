// The paths that each lane took, as a flow that parts where its runs did. Each path ends in a row.

import type { Mark } from '../../../api/types';
import { count, number } from '../../../kit/text/format';
import { routeWords, withUnclear } from '../words';
import { treeOf, type Branch } from './branches';
import {
  BEND,
  CHIP_HEIGHT,
  chipShapes,
  chipsOf,
  GAP,
  PROMPT,
  roomAfter,
  roomFor,
  widestChip,
} from './chips';
import {
  path,
  QUIET,
  rect,
  SMALL,
  text,
  type Drawing,
  type Shape,
  type Subject,
  type Target,
} from './drawing';

/** For each lane. The rarest share the last row. */
const MOST_ROWS = 8;
const HEAD = 28;
const ROW = 36;
const ENDING = { usual: 190, withUnclear: 270 };
const THICKEST = 16;

export function drawFlow({ report, details, width: offered }: Subject): Drawing {
  const trees = report.lanes.map(({ routes }) =>
    treeOf(routes.length > MOST_ROWS ? routes.slice(0, MOST_ROWS - 1) : routes),
  );
  const ending = report.lanes.some(({ tally }) => tally.unclear > 0)
    ? ENDING.withUnclear
    : ENDING.usual;
  const start = PROMPT.width + GAP;
  const needs = trees.map((tree) => roomFor(tree, widestChip(tree, offered - ending - start)));
  const right = Math.max(offered - ending, start + Math.max(...needs));
  const [shapes, targets]: [Shape[], Target[]] = [[], []];
  let top = 0;

  report.lanes.forEach(({ title, routes, tally }, lane) => {
    const own = report.marks.filter((mark) => mark.lane === lane);
    const thickness = (runs: number) => 1.5 + ((THICKEST - 1.5) * runs) / tally.finished;
    const taking = (places: number[]) => (mark: Mark) =>
      mark.lane === lane && mark.route !== null && places.includes(mark.route);

    /** The counts at the end of the next row. */
    function end(places: number[], name: string, detail: string) {
      const [picks, y] = [taking(places), top + ROW / 2];
      const runs = own.filter(picks);
      const correct = runs.filter(({ result }) => result === 'correct').length;
      const isJudged = correct > 0 || runs.some(({ result }) => result === 'wrong');
      const unclear = runs.filter(({ result }) => result === 'unclear').length;
      const amount = count(runs.length, 'run');
      const verdict = withUnclear(isJudged ? `${number(correct)} correct` : null, unclear);
      const box = { x: right, y: y - CHIP_HEIGHT / 2, width: ending, height: CHIP_HEIGHT };
      targets.push({
        box,
        title: `${title}, ${name}`,
        detail: [amount, ...(isJudged || unclear > 0 ? [verdict] : []), detail].join(', '),
        picks,
        shapes: [
          rect(box, { fill: 'well', stroke: 'line-strong' }, CHIP_HEIGHT / 2),
          text(amount, right + 12, y, { size: SMALL, bold: true }),
          text(verdict, right + ending - 12, y, {
            size: SMALL,
            anchor: 'end',
          }),
        ],
      });
      top += ROW;
    }

    function draw(branch: Branch, from: number, widest: number) {
      const y = top + ROW / 2;
      let [x, step] = [from, branch.depth];
      for (const chip of chipsOf(branch.stops, right - from - roomAfter(branch, widest), widest)) {
        const steps = chip.stops > 1 ? `steps ${step + 1} to` : 'step';
        step += chip.stops;
        targets.push({
          box: { x, y: y - CHIP_HEIGHT / 2, width: chip.width, height: CHIP_HEIGHT },
          title: `${title}, ${steps} ${step} of ${pathNames(branch.routes)}`,
          detail: `${chip.words}, ${count(branch.runs, 'run')}`,
          picks: taking(branch.routes),
          shapes: chipShapes(chip, x, y),
        });
        x += chip.width + GAP;
      }
      const isLast = branch.children.length === 0;
      const parting = x - GAP;
      shapes.push(
        path(
          `M${from === start ? from - GAP : from} ${y}H${isLast ? right + 8 : parting}`,
          'line-strong',
          thickness(branch.runs),
        ),
      );
      for (const child of branch.children) {
        const [to, middle] = [top + ROW / 2, (parting + x + BEND) / 2];
        const bend = `M${parting} ${y}C${middle} ${y} ${middle} ${to} ${x + BEND} ${to}`;
        shapes.push(path(bend, 'line-strong', thickness(child.runs)));
        draw(child, x + BEND, widest);
      }
      const taken = routes[branch.routes[0] ?? 0];
      if (isLast && taken) end(branch.routes, pathNames(branch.routes), routeWords(taken.route));
    }

    const about = [routes.length ? count(routes.length, 'path') : 'no finished run', details[lane]];
    shapes.push(text(title, 0, top + 13, { bold: true }));
    shapes.push(text(about.filter(Boolean).join(' · '), 132, top + 13, QUIET, right - 132));
    top += HEAD;
    const tree = trees[lane];
    if (!tree || routes.length === 0) return;

    const first = top + ROW / 2;
    draw(tree, start, widestChip(tree, offered - ending - start));
    const rest = [...routes.keys()].slice(tree.routes.length);
    if (rest.length > 0) {
      const [name, y] = [`${number(rest.length)} other paths`, top + ROW / 2];
      shapes.push(text(name, right - 12, y, { ...QUIET, anchor: 'end' }));
      end(rest, name, 'not drawn');
    }
    shapes.push(...chipShapes(PROMPT, 0, first));
    top += 10;
  });
  return { width: right + ending, height: top - 10, shapes, targets };
}

/** Paths are numbered from the commonest. */
function pathNames(places: number[]): string {
  return `${places.length > 1 ? 'paths' : 'path'} ${places.map((place) => place + 1).join(', ')}`;
}
