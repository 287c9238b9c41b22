// A scripted model behind the OpenAI chat completions protocol.

import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { serveOnLoopback } from './loopback';

export interface Turn {
  text?: string;
  call?: [name: string, given: object];
  /** Answers with this HTTP status instead. */
  refuse?: number;
  /** Streams the text, and then waits for this before it ends the reply. */
  holdUntil?: Promise<unknown>;
  withoutUsage?: boolean;
}

export interface Script {
  plain: Turn;
  form: Turn;
  wording: Turn;
  agent: (pass: number) => Turn;
}

interface ChatRequest {
  messages: { role: string; content: string | null }[];
  tools?: unknown[];
  response_format?: unknown;
}

export const ADD_TIP: Turn = {
  call: ['calculate_total_with_tip', { bill_amount: 2300, tip_rate: 0.18 }],
};
export const SPLIT: Turn = { call: ['split_bill', { total_amount: 2714, num_people: 20 }] };
export const ANSWER: Turn = { text: 'With the tip it is $2,714.00, so each person pays $135.70.' };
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
  };
  const server = await serveOnLoopback(async (request, response) => {
    const body = (await json(request).catch(() => null)) as ChatRequest | null;
    if (body) await stream(chooseTurn(script, body), response);
  });
  return { script, baseUrl: `${server.url}/v1`, close: server.close };
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

function chooseTurn(script: Script, { messages, tools, response_format }: ChatRequest): Turn {
  if (tools) return script.agent(messages.filter(({ role }) => role === 'assistant').length + 1);
  if (response_format) return script.form;
  // The workflow's last stage quotes the question above what the tools returned.
  return messages.at(-1)?.content?.startsWith('Question:') ? script.wording : script.plain;
}

async function stream(turn: Turn, response: ServerResponse): Promise<void> {
  if (turn.refuse) {
    response.writeHead(turn.refuse, { 'Content-Type': 'application/json' });
    response.end(JSON.stringify({ error: { message: 'The script refuses this request.' } }));
    return;
  }
  const send = (chunk: object) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  response.writeHead(200, { 'Content-Type': 'text/event-stream' });

  for (const content of turn.text?.split(/(?<= )/) ?? [])
    send({ choices: [{ delta: { content } }] });
  if (turn.call) {
    const call = { name: turn.call[0], arguments: JSON.stringify(turn.call[1]) };
    send({
      choices: [{ delta: { tool_calls: [{ index: 0, id: crypto.randomUUID(), function: call }] } }],
    });
  }
  await turn.holdUntil;
  send({ choices: [{ delta: {}, finish_reason: turn.call ? 'tool_calls' : 'stop' }] });
  if (!turn.withoutUsage)
    send({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 20 } });
  response.end('data: [DONE]\n\n');
}
