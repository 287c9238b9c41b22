// Small runs and steps for the unit tests.

import type { Action, Comparison, Outcome, Reply, Run, Step } from '../api/types';

export function aRun(outcome: Partial<Outcome> = {}, id = 'run'): Run {
  return {
    id,
    comparison: 'comparison',
    setup: {
      bot: 'agent',
      scenario: 'bill',
      case: 'both',
      prompt: 'Split it.',
      model: 'local:tiny',
      base_url: null,
      temperature: null,
      seed: null,
      max_passes: 10,
      sample_data: false,
      stages: [],
    },
    outcome: {
      status: 'running',
      stop_reason: null,
      error: null,
      answer: null,
      verdict: null,
      ...outcome,
    },
    totals: { model_calls: 0, tool_calls: 0, input_tokens: 0, output_tokens: 0, working_ms: 0 },
  };
}

export function aComparison(id: string, runs: Run[]): Comparison {
  return { id, title: id, created_at: 0, origin: 'user', runs };
}

export function aReply(reply: Partial<Reply> = {}): Reply {
  const usage = { input_tokens: null, cached_tokens: null, output_tokens: null };
  return { text: '', reasoning: '', tool_calls: [], raw: null, cut_off: false, usage, ...reply };
}

export const MODEL = {
  kind: 'model',
  message_count: 2,
  protocol: null,
  messages: null,
  tools: null,
  schema: null,
  sent: null,
} satisfies Action;

export const TOOL = { kind: 'tool', arguments: {}, decided_by: 'model' } satisfies Action;

export const pass = (number: number): Action => ({ kind: 'group', role: 'pass', number });
export const stage = (number: number): Action => ({ kind: 'group', role: 'stage', number });

let nextSeq = 0;

export function aStep(path: string, action: Action, more: Partial<Step> = {}): Step {
  return {
    path,
    action,
    seq: nextSeq++,
    name: 'split_bill',
    source: 'live',
    started_at: 0,
    duration_ms: 1,
    queued_ms: 0,
    reply: null,
    result: null,
    error: null,
    notes: [],
    ...more,
  };
}
