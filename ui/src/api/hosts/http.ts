// A browser tab on `passlight serve`.

import type { Host, Listener } from '../host';
import { toProblem } from '../problem';
import type { Answer, ImportReport, Problem, Update } from '../types';
import { browserIntake } from './browser-intake';
import { download } from './download';
import { lines } from './lines';

const RECONNECT_MS = 1000;
const TOKEN_KEY = 'passlight-token';

const SERVER_GONE: Problem = {
  cause: 'The Passlight server does not answer.',
  remedy: 'Start “passlight serve” again and open the address that it prints.',
};

export const httpHost: Host = {
  async call(command) {
    const response = await request('/api/call', JSON.stringify(command));
    return (await response.json()) as Answer;
  },

  saveFile: download,
  setTitle: (title) => (document.title = title),

  fullScreen: {
    async set(isOn) {
      if (isOn) await document.documentElement.requestFullscreen();
      else if (document.fullscreenElement) await document.exitFullscreen();
    },
    onLeft(left) {
      document.addEventListener('fullscreenchange', () => document.fullscreenElement ?? left());
    },
  },

  intake: browserIntake(async (query, body) => {
    const response = await request(`/api/import?${new URLSearchParams(query)}`, body);
    return (await response.json()) as ImportReport;
  }),

  async listen(listener) {
    for (;;) {
      listener.disconnected(await streamUpdates(listener));
      await new Promise((resume) => setTimeout(resume, RECONNECT_MS));
    }
  },
};

/** Passes updates on for as long as they come, and then says why they stopped. */
async function streamUpdates(listener: Listener): Promise<Problem> {
  let subscribed = false;
  try {
    const { body } = await request('/api/updates');
    if (!body) return SERVER_GONE;
    for await (const line of lines(body)) {
      if (!subscribed) listener.connected();
      subscribed = true;
      listener.updated(JSON.parse(line) as Update[]);
    }
    return SERVER_GONE;
  } catch (thrown) {
    return subscribed ? SERVER_GONE : toProblem(thrown);
  }
}

async function request(path: string, body?: string | Blob): Promise<Response> {
  const response = await fetch(path, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { Authorization: `Bearer ${token()}`, 'Content-Type': 'application/json' },
    body,
  }).catch(() => Promise.reject(SERVER_GONE));
  if (response.ok) return response;
  throw await response.json().catch(() => new Error(`the server answered ${response.status}`));
}

/** Moves the token out of the address bar, which may be on a projector, to where a reload finds it. */
function token(): string {
  const fresh = new URLSearchParams(location.hash.slice(1)).get('token');
  if (fresh) {
    sessionStorage.setItem(TOKEN_KEY, fresh);
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem(TOKEN_KEY) ?? '';
}
