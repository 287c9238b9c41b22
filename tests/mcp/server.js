// An MCP server for the tests, made with the official SDK. It speaks stdio unless told otherwise.
//
//   --http        Serves streamable HTTP on a free port, and prints its URL.
//   --stubborn    Outlives its stdin, and ignores SIGTERM.
//   TOKEN         Over HTTP, the bearer token that a request must have.
//   STARTED_FILE  A file that gains a line at each start.

import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
import { TOOLS } from './tools.js';

const PAGE_SIZE = 3;
const { TOKEN, STARTED_FILE } = process.env;

function newServer() {
  const mcp = new McpServer({ name: 'store-room', version: '1.0.0' });
  const listed = [];
  for (const [name, { description, input = {}, run }] of Object.entries(TOOLS)) {
    const inputSchema = z.object(input);
    mcp.registerTool(name, { description, inputSchema }, run);
    listed.push({ name, description, inputSchema: z.toJSONSchema(inputSchema, { io: 'input' }) });
  }
  // The SDK's own handler would list them all at once.
  mcp.server.setRequestHandler('tools/list', ({ params }) => pageOf(listed, params?.cursor));
  return mcp;
}

function pageOf(tools, cursor = '0') {
  const end = Number(cursor) + PAGE_SIZE;
  const page = { tools: tools.slice(Number(cursor), end) };
  return end < tools.length ? { ...page, nextCursor: String(end) } : page;
}

function serveHttp() {
  const handle = toNodeHandler(createMcpHandler(newServer));
  const http = createServer((request, response) => {
    if (TOKEN && request.headers.authorization !== `Bearer ${TOKEN}`) response.writeHead(401).end();
    else void handle(request, response);
  });
  http.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${http.address().port}/mcp`));
}

if (STARTED_FILE) appendFileSync(STARTED_FILE, `${process.pid}\n`);

if (process.argv.includes('--stubborn')) {
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 60_000);
}

if (process.argv.includes('--http')) serveHttp();
else serveStdio(newServer);
