// Charts one under the other, with all that a reader needs who has only the file.

import { runsLeft, runsOf, unclearWords } from '../words';
import { SHARE, type Chart } from './charts';
import { linesOf, QUIET, text, type Shape, type Subject, type Type } from './drawing';

const WIDTH = 1000;
const FAILURES = 'A failed run is neither correct nor wrong.';

export interface Sheet {
  title: string;
  width: number;
  height: number;
  parts: { top: number; shapes: Shape[] }[];
}

/** `design` says what was run. */
export function sheetOf(charts: Chart[], subject: Omit<Subject, 'width'>, design: string): Sheet {
  const { set, is_recorded, notes, conclusion } = subject.report;
  // A title can be a prompt, with characters that XML has no way to write.
  const [title = ''] = linesOf(set.title, {}, WIDTH, 1);
  const sheet: Sheet = { title, width: WIDTH, height: 0, parts: [] };
  const add = (shapes: Shape[], height: number) => {
    sheet.parts.push({ top: sheet.height, shapes });
    sheet.height += height;
  };
  const write = (words: string, type: Type & { size: number }) => {
    for (const line of linesOf(words, type, WIDTH, 3))
      add([text(line, 0, 0.7 * type.size, type)], 1.5 * type.size);
  };
  const small = { ...QUIET, size: 13 };

  write(set.title, { size: 20, bold: true });
  const about = [is_recorded && 'Recorded trials', design, runsOf(set)];
  write(about.filter(Boolean).join(' · '), small);
  for (const chart of charts) {
    const { width, height, shapes, targets } = chart.draw({ ...subject, width: WIDTH });
    sheet.width = Math.max(sheet.width, Math.ceil(width));
    sheet.height += 22;
    write(chart.title, { size: 16, bold: true });
    write(
      chart.id === SHARE.id && set.failed > 0 ? `${chart.caption} ${FAILURES}` : chart.caption,
      small,
    );
    sheet.height += 8;
    add([...shapes, ...targets.flatMap((target) => target.shapes)], height);
  }
  sheet.height += 22;
  const unclear = unclearWords(subject.report);
  if (unclear) write(unclear, small);
  for (const note of notes) write(note, small);
  write((runsLeft(set) > 0 ? 'So far: ' : '') + conclusion.sentence, { size: 17, bold: true });
  return sheet;
}
