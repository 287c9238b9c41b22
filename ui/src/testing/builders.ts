// Small runs, steps and settings for the unit tests.

import type {
  Action,
  Comparison,
  GroupRole,
  LaneSettings,
  LocalModel,
  Message,
  Outcome,
  Overview,
  Parent,
  Provider,
  Reply,
  Run,
  Settings,
  Setup,
  StageOutline,
  Step,
} from '../api/types';

function aLane(bot: string): LaneSettings {
  const switches = { tool_protocol: null, stop_rule: null, references: false, tools_off: [] };
  const chosen = { model: null, temperature: null, seed: null, system_prompts: {} };
  return {
    bot,
    ...chosen,
    switches: { ...switches, memory: 'full', aids_off: [], examples: null },
  };
}

export function aRun(outcome: Partial<Outcome> = {}, setup: Partial<Setup> = {}): Run {
  return {
    id: 'run',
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
      token_budget: null,
      facts: null,
      switches: aLane('agent').switches,
      system_prompts: {},
      price: null,
      turn: 0,
      follows: null,
      memory_tokens: null,
      workspace: null,
      live_tools: [],
      probabilities: false,
      scenario_version: 'v1',
      parent: null,
      ...setup,
    },
    outcome: {
      status: 'running',
      stop_reason: null,
      error: null,
      answer: null,
      verdict: null,
      notes: [],
      ...outcome,
    },
    totals: {
      model_calls: 0,
      tool_calls: 0,
      input_tokens: 0,
      output_tokens: 0,
      cost: null,
      known_input_tokens: null,
      known_output_tokens: null,
      known_cost: null,
      working_ms: 0,
      unaccounted_ms: 0,
      open_questions: 0,
      replayed_steps: 0,
      steps_by_you: 0,
      untimed: false,
    },
  };
}

export function aParent(parent: Partial<Parent> = {}): Parent {
  const unchanged = { has_other_model: false, scenario_has_changed: false };
  return {
    run: 'root',
    root: 'root',
    step: null,
    step_name: null,
    kind: 'again',
    ...unchanged,
    ...parent,
  };
}

export function aComparison(id: string, runs: Run[]): Comparison {
  return { id, title: id, created_at: 0, origin: 'user', runs, starred: false, tags: [] };
}

export function aReply(reply: Partial<Reply> = {}): Reply {
  const usage = { input_tokens: null, cached_tokens: null, output_tokens: null };
  return { text: '', reasoning: '', tool_calls: [], raw: null, cut_off: false, usage, ...reply };
}

export function aMessage(message: Partial<Message> = {}): Message {
  const empty = { text: '', reasoning: '', tool_calls: [], call_id: null, raw: null };
  return { role: 'user', author: 'you', example: false, ...empty, ...message };
}

export const MODEL = {
  kind: 'model',
  message_count: 2,
  protocol: null,
  messages: null,
  tools: null,
  schema: null,
  sent: null,
  endpoint: null,
  stack: null,
  form: null,
  digest: null,
  context_tokens: null,
  bytes: null,
} satisfies Action;

export const TOOL = {
  kind: 'tool',
  arguments: {},
  decided_by: 'model',
  links: [],
} satisfies Action;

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
    line: null,
    ending: more.duration_ms === null ? null : more.error ? 'failed' : 'done',
    started_at: 0,
    duration_ms: 1,
    queued_ms: 0,
    reply: null,
    result: null,
    reference: null,
    error: null,
    notes: [],
    cost: null,
    turned_down: false,
    changes: [],
    paused: null,
    held_ms: 0,
    first_source: null,
    original_action: null,
    original_output: null,
    skipped: false,
    has_probabilities: false,
    ...more,
  };
}

export function aGroup(
  path: string,
  role: GroupRole,
  name: string,
  more: Partial<Step> = {},
): Step {
  return aStep(
    path,
    { kind: 'group', role, number: Number(path.split('/').at(-1)) },
    { name, ...more },
  );
}

export function anOutline(name: string, more: Partial<StageOutline> = {}): StageOutline {
  return { name, worker: 'model', shape: 'single', parts: [], part_workers: [], ...more };
}

export function someSettings(settings: Partial<Settings> = {}): Settings {
  return {
    model: 'local:tiny',
    base_url: null,
    temperature: null,
    seed: null,
    max_passes: 10,
    retries: 2,
    timeout_seconds: 120,
    token_budget: null,
    lanes: ['plain', 'agent'].map(aLane),
    shortlist: [],
    memory_tokens: null,
    probabilities: false,
    live: { on: false, search: 'wikipedia', searxng_url: null, contact: null },
    ...settings,
  };
}

export function aLocalModel(model: Partial<LocalModel> = {}): LocalModel {
  return {
    spec: 'local:tiny',
    title: 'Tiny',
    summary: '',
    licence: null,
    kind: 'catalogue',
    download_bytes: 300e6,
    memory_bytes: 500e6,
    disk_bytes: 0,
    ready: false,
    fits: true,
    recommended: false,
    ...model,
  };
}

const OPENAI: Provider = {
  id: 'openai',
  title: 'OpenAI',
  api: 'openai-responses',
  base_url: 'https://openai.test/v1',
  hosted: true,
  key_variable: null,
  help: '',
  key: { place: 'none' },
};

export const DIRECTORY = {
  providers: [OPENAI],
  local_models: [aLocalModel()],
} satisfies Partial<Overview>;
