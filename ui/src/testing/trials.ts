// Reports of trials for the unit tests.

import type { LaneResults, Mark, Route, RouteStop, Tally, TrialReport } from '../api/types';
import { someSettings } from './builders';

/** `m` is a model call, and any other word a tool. */
export function aRoute(words: string): Route {
  const stopOf = (name: string): RouteStop =>
    name === 'm'
      ? { kind: 'model', name: null, failed: false }
      : { kind: 'tool', name, failed: false };
  return { stops: words.split(' ').filter(Boolean).map(stopOf), goes_on: false };
}

export function someMarks(amount: number, mark: (trial: number) => Partial<Mark>): Mark[] {
  return Array.from({ length: amount }, (_, trial) => ({
    run: `run ${trial}`,
    comparison: `comparison ${trial}`,
    trial,
    case: 0,
    lane: 0,
    seed: trial,
    result: 'correct',
    decided_by_user: false,
    answer: '$1',
    stop_reason: 'last-step',
    error: null,
    model_calls: 1,
    tool_calls: 0,
    tokens: 100,
    working_ms: 10,
    cost: null,
    route: 0,
    ...mark(trial),
  }));
}

export function aTally(tally: Partial<Tally> = {}): Tally {
  return {
    finished: 0,
    judged: 0,
    correct: 0,
    unclear: 0,
    ungrounded: 0,
    interval: null,
    failed: 0,
    ...tally,
  };
}

/** Of one lane on one case. */
export function aReport(marks: Mark[], lane: Partial<LaneResults>): TrialReport {
  const { length } = marks;
  const tally = lane.tally ?? aTally({ finished: length });
  return {
    set: {
      id: 'set',
      title: 'Bill',
      created_at: 0,
      planned: length,
      finished: tally.finished,
      failed: tally.failed,
      is_running: false,
    },
    is_recorded: false,
    running_here: false,
    request: {
      scenario: 'bill',
      questions: [{ kind: 'case', id: 'tip' }],
      times: length,
      settings: someSettings(),
      at_once: 1,
      allows_calls: false,
      answers: [],
    },
    notes: [],
    cases: [{ id: 'tip', title: 'Tip', prompt: 'Add a tip.', kind: null }],
    lanes: [
      {
        bot: 'agent',
        title: 'Agent',
        model: 'local:tiny',
        tally,
        by_case: [tally],
        answers: [],
        routes: [],
        tokens: null,
        working_ms: null,
        cost: null,
        ...lane,
      },
    ],
    marks,
    kinds: [],
    conclusion: { sentence: 'Only Agent has verdicts.', lane: null },
  };
}
