// Trials in words.

import type {
  Mark,
  Route,
  RouteStop,
  StopReason,
  Tally,
  TrialReport,
  TrialResult,
  TrialSet,
} from '../../api/types';
import { count, list, number, percent } from '../../kit/text/format';
import { modelName, type Directory } from '../../run/settings/address';
import { defaultTemperature } from '../../run/settings/temperature';
import { changesIn } from '../../run/story/differences';
import type { Standing } from '../../run/story/verdict';

export const RESULTS: Record<TrialResult, Standing> = {
  correct: { kind: 'correct', label: 'Correct' },
  wrong: { kind: 'wrong', label: 'Wrong' },
  unclear: { kind: 'unclear', label: 'Unclear' },
  ungrounded: { kind: 'ungrounded', label: 'Ungrounded' },
  unjudged: { kind: 'unjudged', label: 'No verdict' },
  failed: { kind: 'stopped', label: 'Failed' },
  unfinished: { kind: 'stopped', label: 'Unfinished' },
};

const LIMITS: Partial<Record<StopReason, string>> = {
  'pass-limit': 'pass limit',
  'token-budget': 'token budget',
  'retry-limit': 'retry limit',
  'reply-cut-off': 'cut off',
  unanswered: 'its question was not answered',
};

export function runsLeft({ planned, finished, failed }: TrialSet): number {
  return planned - finished - failed;
}

/** How many runs a set has. */
export function runsOf({ planned, finished, failed }: TrialSet): string {
  if (finished === planned) return count(planned, 'run');
  const failures = failed > 0 ? `, ${number(failed)} failed` : '';
  return `${number(finished)} of ${count(planned, 'run')} finished${failures}`;
}

/** `null` if no run is correct or wrong. */
export function score({ correct, judged }: Tally): string | null {
  return judged > 0 ? `${number(correct)} of ${number(judged)}` : null;
}

/** Adds the unclear runs, which are in no score. */
export function withUnclear(words: string | null, unclear: number): string {
  const parts = [words, unclear > 0 && `${number(unclear)} unclear`];
  return parts.filter(Boolean).join(', ') || 'no verdict';
}

/** `null` if no run is unclear. */
export function unclearWords({ lanes }: TrialReport): string | null {
  const runs = lanes.reduce((sum, { tally }) => sum + tally.unclear, 0);
  if (runs === 0) return null;
  return `${count(runs, 'run')} can be read in more than one way. An unclear run is in no share.`;
}

export function standingOfMark({ result, decided_by_user }: Mark): Standing {
  return decided_by_user ? { ...RESULTS[result], decision: 'Decided by hand' } : RESULTS[result];
}

export function intervalWords([low, high]: [number, number]): string {
  return `${percent(low)} to ${percent(high)}`;
}

/** What a run answered, or else why it did not. */
export function answerWords({ answer, error, stop_reason }: Mark): string {
  const limit = stop_reason && LIMITS[stop_reason];
  return error ?? answer ?? (limit ? `no answer: ${limit}` : 'no answer');
}

export function stopWords({ kind, name }: RouteStop): string {
  if (kind === 'model') return name ? `model: ${name}` : 'model';
  if (kind === 'tool') return `${name ?? 'tool'}()`;
  return kind === 'code' ? 'code' : 'you answer';
}

export function routeWords({ stops, goes_on }: Route): string {
  const words = stops.map((stop) => stopWords(stop) + (stop.failed ? ' (failed)' : ''));
  return ['prompt', ...words, goes_on ? '…' : 'end'].join(' → ');
}

/** `null` for a lane without a model. */
function temperatureOf({ request, lanes }: TrialReport, lane: number): string | null {
  const model = lanes[lane]?.model;
  if (!model) return null;
  const chosen = request.settings.lanes[lane]?.temperature ?? request.settings.temperature;
  const temperature = chosen ?? defaultTemperature(model);
  return temperature === null ? 'default temperature' : `temperature ${temperature}`;
}

/** For each lane, its model and its temperature. */
function modelSettings(report: TrialReport, directory: Directory): (string | null)[][] {
  return [
    report.lanes.map(({ model }) => model && modelName(model, directory)),
    report.lanes.map((_, lane) => temperatureOf(report, lane)),
  ];
}

const distinct = (values: (string | null)[]) => [...new Set(values.filter((v) => v !== null))];

/** What was run, and on what. */
export function designWords(report: TrialReport, directory: Directory): string {
  const { request, cases } = report;
  const ofCases = cases.length > 1 ? ` of each of ${cases.length} cases` : '';
  const shared = modelSettings(report, directory).map((values) => list(distinct(values)));
  return [count(request.times, 'trial') + ofCases, ...shared].filter(Boolean).join(' · ');
}

/** For each lane, what sets it apart besides its design. */
export function laneDetails(report: TrialReport, directory: Directory): string[] {
  const differing = modelSettings(report, directory).filter((all) => distinct(all).length > 1);
  return report.lanes.map(({ bot }, place) => {
    const lane = report.request.settings.lanes[place];
    const hasTwin = report.lanes.filter((other) => other.bot === bot).length > 1;
    const switches = lane && hasTwin ? changesIn(lane) : [];
    return [...differing.map((values) => values[place]), ...switches].filter(Boolean).join(', ');
  });
}
