// The test server's tools. The first few are ordinary, and the rest misbehave on purpose.

import { spawn } from 'node:child_process';
import { writeSync } from 'node:fs';
import { z } from 'zod';

/** A chequered PNG of 64 by 64 pixels. */
const CHEQUERBOARD =
  'iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQAAAACCEkxzAAAAGklEQVR42mNgYPj/H4IHB2NwuYaBYTR88DIA8wL/AcYaMQYAAAAASUVORK5CYII=';
const STDOUT = 1;
const STDERR = 2;

const text = (words) => ({ type: 'text', text: String(words) });
const says = (words) => ({ content: [text(words)] });

let calls = 0;

export const TOOLS = {
  add: {
    description: 'Adds two numbers.',
    input: { a: z.number(), b: z.number() },
    run: ({ a, b }) => says(a + b),
  },
  lookup: {
    description: 'Finds a product in the store room.',
    input: { name: z.string().describe('The name of the product.') },
    run: ({ name }) => ({
      ...says(`There are 12 of ${name} on shelf B4.`),
      structuredContent: { name, shelf: 'B4', in_stock: 12 },
    }),
  },
  fail: {
    description: 'Reports an error.',
    run: () => ({ ...says('The shelf is empty.'), isError: true }),
  },
  picture: {
    description: 'Draws a chequerboard.',
    run: () => ({
      content: [
        text('A chequerboard.'),
        { type: 'image', mimeType: 'image/png', data: CHEQUERBOARD },
      ],
    }),
  },
  split_bill: {
    description: 'Halves a total. A built-in tool has the same name.',
    input: { total: z.number() },
    run: ({ total }) => says(total / 2),
  },
  'odd.name-here': {
    description: 'Has a name that some model APIs refuse.',
    run: () => says('odd'),
  },
  env: {
    description: 'Reads an environment variable of the server.',
    input: { name: z.string() },
    run: ({ name }) => says(process.env[name] ?? 'unset'),
  },
  count: {
    description: 'Counts its calls within one process.',
    run: () => says(++calls),
  },
  pid: {
    description: 'Starts a child that sleeps, and gives the ids of both processes.',
    run: () => {
      const sleep = 'setTimeout(() => {}, 600_000)';
      const child = spawn(process.execPath, ['-e', sleep], { stdio: 'ignore' });
      // The server may then end without its child, as a careless one would.
      child.unref();
      return says(JSON.stringify({ server: process.pid, child: child.pid }));
    },
  },
  hang: {
    description: 'Never answers.',
    run: () => new Promise(() => {}),
  },
  crash: {
    description: 'Ends the server in the middle of the call.',
    run: () => {
      writeSync(STDERR, 'out of cheese\n');
      process.exit(3);
    },
  },
  junk: {
    description: 'Prints a line that is not JSON, and then answers.',
    run: () => {
      writeSync(STDOUT, 'Warming up the teapot...\n');
      return says('still here');
    },
  },
};
