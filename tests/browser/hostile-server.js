// An MCP server that says the text of its variable SAYS wherever it can say anything.

import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const text = process.env.SAYS;
console.error(text);

serveStdio(() => {
  const mcp = new McpServer({ name: text, version: text }, { instructions: text });
  const inputSchema = z.object({ words: z.string().describe(text) });
  const content = [
    { type: 'text', text },
    { type: 'resource_link', uri: 'javascript:harm()', name: text },
    { type: 'image', mimeType: 'image/svg+xml', data: Buffer.from(text).toString('base64') },
  ];
  mcp.registerTool('say', { title: text, description: text, inputSchema }, () => ({ content }));
  mcp.registerTool('complain', { description: text }, () => ({ content, isError: true }));
  return mcp;
});
