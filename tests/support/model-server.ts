// A scripted model behind OpenAI's Chat Completions, Anthropic's Messages and Ollama's API.

import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { asAnthropic, asOllama, asOpenAi, sendJson, type Turn } from './dialects';
import { serveOnLoopback } from './loopback';

interface Script {
  /** Asked first. Where it gives no turn, the parts below answer as for the bill. */
  reply?: (request: ChatRequest) => Turn | undefined;
  plain: Turn;
  form: Turn;
  wording: Turn;
  agent: (pass: number) => Turn;
  /** These two are given the number of the call, counted since the server started. */
  structured: (call: number) => Turn;
  code: (call: number) => Turn;
  /** The names that the server lists. It has no other models, unless this is `null`. */
  models: string[] | null;
  /** Every request without it is refused. */
  key?: string;
  lacks?: 'tools' | 'schemas';
}

type Calls = Record<'structured' | 'code', number>;

export interface ChatRequest {
  model: string;
  messages: { role: string; content: unknown }[];
  tools?: unknown[];
  response_format?: unknown;
  temperature?: number;
  seed?: number;
  logprobs?: boolean;
}

export const ADD_TIP: Turn = {
  call: ['calculate_total_with_tip', { bill_amount: 2300, tip_rate: 0.18 }],
};
export const SPLIT: Turn = { call: ['split_bill', { total_amount: 2714, num_people: 20 }] };
export const ANSWER: Turn = { text: 'With the tip it is $2,714.00, so each person pays $135.70.' };
export const FILLED_IN: Turn = {
  text: '{"bill_amount": 2300, "tip_percent": 18, "tip_amount": 414, "total": 2714, "num_people": 20, "each_pays": 137.5}',
};
export const python = (source: string): Turn => ({ text: `\`\`\`python\n${source}\n\`\`\`` });
export const WORK_IT_OUT = python(
  'total = calculate_total_with_tip(2300, 0.18)\nprint(split_bill(total, 20))',
);
export const FOREVER = new Promise(() => {});

/** One turn for each pass. The last is repeated. */
export function inTurn(...turns: Turn[]): Script['agent'] {
  return (pass) => turns[Math.min(pass, turns.length) - 1];
}

export async function startModelServer() {
  // The first case of the bill scenario, which only the plain call gets wrong.
  const script: Script = {
    plain: { text: 'The tip brings it to $2,580.00, so each person pays $129.00.' },
    form: { text: '{"bill_amount": 2300, "tip_percent": 18, "num_people": 20}' },
    wording: ANSWER,
    agent: inTurn(ADD_TIP, SPLIT, ANSWER),
    structured: inTurn(FILLED_IN),
    code: inTurn(WORK_IT_OUT, ANSWER),
    models: ['scripted', 'other'],
  };
  const requests: { path: string; body: ChatRequest | null }[] = [];
  const calls: Calls = { structured: 0, code: 0 };
  const server = await serveOnLoopback(async (request, response) => {
    const path = request.url?.replace(/\?.*/, '') ?? '';
    const body = (await json(request).catch(() => null)) as ChatRequest | null;
    requests.push({ path, body });
    if (script.key && keyOf(request) !== script.key) refuse(response, 401, 'Incorrect API key.');
    else if (body?.messages) await chat(chooseTurn(script, body, calls), path, response);
    else describe(script, path, response);
  });
  return { script, requests, url: server.url, baseUrl: `${server.url}/v1`, close: server.close };
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

function keyOf({ headers }: IncomingMessage) {
  return headers['x-api-key'] ?? headers.authorization?.replace('Bearer ', '');
}

function refuse(response: ServerResponse, status: number, message: string): void {
  sendJson(response, { error: { message } }, status);
}

function describe({ models, lacks }: Script, path: string, response: ServerResponse): void {
  const capabilities = lacks === 'tools' ? ['completion'] : ['completion', 'tools'];
  const answer = {
    '/v1/models': models && { data: models.map((id) => ({ id })) },
    '/api/tags': models && { models: models.map((name) => ({ name })) },
    '/api/show': { capabilities },
  }[path];
  if (answer) sendJson(response, answer);
  else refuse(response, 404, 'There is no such page.');
}

async function chat(turn: Turn, path: string, response: ServerResponse) {
  if (turn.refuse) refuse(response, turn.refuse, turn.text ?? 'The script refuses this request.');
  else if (path === '/api/chat') asOllama(turn, response);
  else if (path === '/v1/messages') asAnthropic(turn, response);
  else await asOpenAi(turn, response);
}

function chooseTurn(script: Script, request: ChatRequest, calls: Calls): Turn {
  const { model, messages, tools, response_format } = request;
  if (script.models?.includes(model) === false) {
    return { refuse: 404, text: `The model ${model} does not exist.` };
  }
  if (script.lacks === 'tools' && tools) {
    return { refuse: 400, text: `${model} does not support tools` };
  }
  if (script.lacks === 'schemas' && response_format) {
    return { refuse: 400, text: 'response_format json_schema is not supported' };
  }

  const own = script.reply?.(request);
  if (own) return own;

  const pass = messages.filter(({ role }) => role === 'assistant').length + 1;
  if (tools) return script.agent(pass);
  // The workflow's last stage quotes the question above what the tools returned.
  if (JSON.stringify(messages.at(-1)?.content).includes('"Question:')) return script.wording;
  const whole = JSON.stringify(request);
  if (whole.includes('```python')) return script.code(++calls.code);
  if (whole.includes('each_pays')) return script.structured(++calls.structured);
  if (whole.includes('split_bill')) return spelledOut(script.agent(pass));
  return response_format || whole.includes('additionalProperties') ? script.form : script.plain;
}

/** A turn in the prompt protocol. */
function spelledOut({ text, call }: Turn): Turn {
  const deed = call ? { tool: call[0], arguments: call[1] } : { answer: text };
  return { text: JSON.stringify({ thought: 'One thing at a time.', ...deed }) };
}
