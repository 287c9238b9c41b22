// A run as a tree of bars on one axis of working time.

import type { Author, Run, Step, StepPath } from '../../../api/types';
import { duration } from '../../../kit/text/format';
import { isUntimed } from '../../story/imported';
import { authorOf, hasFailed, stepOf, type Moment } from '../../story/moments';
import { outwardFrom, parentOf, type GroupStep } from '../../story/steps';
import { groupTitle } from '../../story/trail';
import { narrate } from '../../story/words/narrate';
import { WorkClock, type Stretch } from './clock';
import { describeTime, describeWait, timingOf, type Present } from './timing';

interface Row {
  /** The path of its step, or the key of the prompt or the ending. */
  key: string;
  /** Of its first moment. */
  position: number;
  depth: number;
  label: string;
  /** `null` for a group. */
  author: Author | null;
  failed: boolean;
  /** Both are in working time. What `span` has more than `work` was spent waiting. */
  span: Stretch;
  work: Stretch[];
  time: string;
  wait: string | null;
}

/** A row before the clock is known, so its times are still those of the wall. */
type Draft = Row & { isGroup?: boolean; isPartlyTimed?: boolean };

export function waterfallOf(moments: Moment[], run: Run, present: Present) {
  const drafts = draftsOf(moments, run, present);
  const clock = new WorkClock(drafts.flatMap(({ work }) => work));
  const read = ([from, to]: Stretch): Stretch => [clock.at(from), clock.at(to)];
  const rows = drafts.map((draft): Row => {
    const { key, position, depth, label, author, failed, wait, isGroup } = draft;
    const worked = isGroup && !draft.isPartlyTimed ? new WorkClock(draft.work).total : 0;
    const span = read(draft.span);
    const work = isGroup ? [] : draft.work.map(read);
    const time = worked > 0 ? duration(worked) : draft.time;
    return { key, position, depth, label, author, failed, wait, span, work, time };
  });
  return { rows, clock };
}

export function rowKeyOf(moment: Moment): string {
  return stepOf(moment)?.path ?? moment.key;
}

function draftsOf(moments: Moment[], run: Run, present: Present): Draft[] {
  const inCode = new Map<StepPath, Step[]>();
  for (const step of moments.flatMap((moment) => stepOf(moment) ?? [])) {
    if (step.action.kind === 'code' && !inCode.has(step.path)) inCode.set(step.path, []);
    inCode.get(parentOf(step.path))?.push(step);
  }

  const drafts = new Map<string, Draft>();
  const ends: Draft[] = [];
  moments.forEach((moment, position) => {
    const step = stepOf(moment);
    for (const group of moment.trail) {
      if (!drafts.has(group.path)) drafts.set(group.path, groupDraft(group, moment, position));
    }
    const row = { ...BLANK, key: rowKeyOf(moment), position, author: authorOf(moment) };
    if (!step) {
      const at = moment.kind === 'end' ? Infinity : -Infinity;
      ends.push({ ...row, label: narrate(moment, run).label, span: [at, at] });
      return;
    }
    if (drafts.has(step.path)) return;

    const { span, work } = timingOf(step, inCode.get(step.path) ?? [], present);
    drafts.set(step.path, {
      ...row,
      depth: outwardFrom(step.path).length - 1,
      author: moment.kind === 'delegate' ? 'tool' : row.author,
      label: NAMED.includes(moment.kind) ? step.name : narrate(moment, run).label,
      failed: BEGINNINGS.includes(moment.kind) ? step.error !== null : hasFailed(moment),
      span,
      work,
      time: describeTime(step, present),
      wait: describeWait(step),
    });
    for (const group of moment.trail.flatMap(({ path }) => drafts.get(path) ?? [])) {
      group.span = [group.span[0], Math.max(group.span[1], span[1])];
      if (!group.isGroup) continue;
      group.work.push(...work);
      group.isPartlyTimed ||= moment.kind === 'model' && isUntimed(step);
    }
  });
  return [...ends.slice(0, 1), ...inTreeOrder([...drafts.values()]), ...ends.slice(1)];
}

const NAMED: Moment['kind'][] = ['tool', 'delegate', 'span'];
const BEGINNINGS: Moment['kind'][] = ['code', 'delegate'];
const BLANK = { depth: 0, failed: false, work: [], time: '', wait: null };

function groupDraft(group: GroupStep, { task, trail }: Moment, position: number): Draft {
  const start = group.started_at / 1000;
  const worker = group === trail.at(-1) && group.action.role === 'task' ? task?.worker : null;
  return {
    ...BLANK,
    key: group.path,
    position,
    depth: outwardFrom(group.path).length - 1,
    label:
      groupTitle(group) + (worker?.kind === 'agent' ? ` · sub-agent: ${worker.description}` : ''),
    author: null,
    failed: group.error !== null,
    span: [start, start],
    work: [],
    isGroup: true,
  };
}

/** Each row after the one that holds it. With their numbers padded, paths sort as plain text. */
function inTreeOrder(drafts: Draft[]): Draft[] {
  return drafts
    .map((draft) => ({
      draft,
      order: draft.key.replace(/\d+/g, (digits) => digits.padStart(8, '0')),
    }))
    .sort((one, other) => (one.order < other.order ? -1 : 1))
    .map(({ draft }) => draft);
}
