import type { TrialReport } from '../../../api/types';
import { drawAnswers } from './answers';
import type { Drawing, Subject } from './drawing';
import { drawFlow } from './flow';
import { drawGrid } from './grid';
import { drawShare } from './share';
import { COST, drawSpread, TIME, TOKENS, type Measure } from './spread';

export type ChartId = 'share' | 'cases' | 'answers' | 'paths' | 'tokens' | 'time' | 'cost';

export interface Chart {
  id: ChartId;
  title: string;
  /** How to read it. */
  caption: string;
  draw: (subject: Subject) => Drawing;
}

export const SHARE: Chart = {
  id: 'share',
  title: 'Share correct',
  caption: 'The line is the 95% Wilson interval: the shares that fit these trials.',
  draw: drawShare,
};

function spreadChart(id: ChartId, title: string, what: string, measure: Measure): Chart {
  const caption = `${what} Bars count runs. Under them are the range, the middle half and the median.`;
  return { id, title, caption, draw: (subject) => drawSpread(subject, measure) };
}

const CLOSER_LOOKS: Chart[] = [
  {
    id: 'cases',
    title: 'Cases',
    caption:
      'How many runs got each case right. A cell is solid if all did, and dashed for unclear runs.',
    draw: drawGrid,
  },
  {
    id: 'answers',
    title: 'Answers',
    caption:
      'Each answer, and how many runs gave it. A tick is correct, a cross is wrong, and a half-filled circle is unclear.',
    draw: drawAnswers,
  },
  {
    id: 'paths',
    title: 'Paths',
    caption: 'The steps that the runs took, whatever their values. A thicker line is more runs.',
    draw: drawFlow,
  },
  spreadChart('tokens', 'Tokens', 'Tokens in a run, in and out together.', TOKENS),
  spreadChart('time', 'Time', 'Working time of a run.', TIME),
  spreadChart('cost', 'Cost', 'Cost of a run, by the price table.', COST),
];

/** With one case, the grid would only repeat the shares. */
export function closerLooks({ cases }: TrialReport): Chart[] {
  return CLOSER_LOOKS.filter(({ id }) => id !== 'cases' || cases.length > 1);
}

/** The one that was chosen, or else the first. */
export function closerLook(report: TrialReport, chosen: ChartId | null): Chart {
  const charts = closerLooks(report);
  return charts.find(({ id }) => id === chosen) ?? charts[0] ?? SHARE;
}
