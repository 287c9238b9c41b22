// The things that can go into a running order, and how they read.

import type {
  Comparison,
  LessonInfo,
  Overview,
  TalkItem,
  TalkSubject,
  TrialSets,
} from '../../api/types';
import { count, dateAndTime, titleOf } from '../../kit/text/format';
import { describeModels, modelNames } from '../../run/story/differences';

export interface Candidate {
  title: string;
  detail: string;
  subject: TalkSubject;
}

export function kindOf(subject: TalkSubject, lessons: LessonInfo[] = []): string {
  if (subject.kind !== 'lesson-page') return subject.kind === 'trials' ? 'Trials' : 'Comparison';
  const title = lessons.find(({ id }) => id === subject.lesson)?.title;
  return `Lesson, page ${subject.page + 1}${title ? ` of “${title}”` : ''}`;
}

export function pagesOf({ id, page_titles }: LessonInfo): Candidate[] {
  return page_titles.map((title, page) => ({
    title,
    detail: `Page ${page + 1}`,
    subject: { kind: 'lesson-page', lesson: id, page },
  }));
}

export function ofComparison(comparison: Comparison, overview: Overview): Candidate {
  const { id, title, origin, created_at, runs } = comparison;
  const scenario = titleOf(runs[0]?.setup.scenario ?? '', overview.scenarios);
  const models = describeModels(modelNames(runs, overview));
  const details = {
    user: [scenario, models, dateAndTime(created_at)],
    imported: ['Imported', models],
    'recorded-example': ['Recorded example', scenario, models],
    'scripted-example': ['Scripted example', scenario],
  }[origin];
  const detail = details.filter(Boolean).join(' · ');
  return { title, detail, subject: { kind: 'comparison', comparison: id } };
}

export function ofTrials({ saved, recorded }: TrialSets): Candidate[] {
  return [...saved, ...recorded].map((set) => ({
    title: set.title,
    detail: `${saved.includes(set) ? dateAndTime(set.created_at) : 'Recorded'} · ${count(set.finished, 'run')}`,
    subject: { kind: 'trials', set: set.id },
  }));
}

/** The running order with its notes as Markdown, for paper or a phone. */
export function cueSheet(items: TalkItem[]): string {
  const cues = items.map(({ title, subject, notes }, index) =>
    [`## ${index + 1}. ${harmless(title)}`, `_${kindOf(subject)}_`, harmless(notes.trim())]
      .filter(Boolean)
      .join('\n\n'),
  );
  return `${['# Running order', ...cues].join('\n\n')}\n`;
}

/** A title can come from a trace, and notes from a class pack. Neither may bring HTML or a link. */
function harmless(markdown: string): string {
  return markdown.replace(/[\\<[]/g, '\\$&').replace(/(?![\n\t])\p{Cc}/gu, '');
}
