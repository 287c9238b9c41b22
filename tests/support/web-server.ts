// The weather service and the three search engines, on one loopback address.

import type { IncomingHttpHeaders } from 'node:http';
import { sendJson } from './dialects';
import { serveOnLoopback } from './loopback';

export async function startWebServer() {
  const requests: { path: string; headers: IncomingHttpHeaders }[] = [];

  const server = await serveOnLoopback(({ url = '', headers }, response) => {
    const path = url.replace(/\?.*/, '');
    requests.push({ path, headers });
    const periods = [{ name: 'Today', temperature: 103, shortForecast: 'Sandstorms' }];
    const answer = {
      '/points/41.8,-87.6': { properties: { forecast: `${server.url}/forecast` } },
      '/forecast': { properties: { periods } },
      '/w/api.php': { query: { search: [{ title: 'Tokyo', snippet: 'A city.' }] } },
      '/search': { results: [{ title: 'Tokyo', url: `${server.url}/tokyo`, content: 'A city.' }] },
    }[path];
    sendJson(response, answer ?? {}, answer ? 200 : 404);
  });
  return { requests, url: server.url, close: server.close };
}

export type WebServer = Awaited<ReturnType<typeof startWebServer>>;
