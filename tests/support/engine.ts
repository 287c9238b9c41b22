import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { stopProcess } from './loopback';
import { binary, type Sandbox } from './sandbox';

export interface Engine {
  /** The address that it printed, with its token. */
  url: string;
  stop(): Promise<void>;
}

/** Starts the real `passlight serve`. */
export async function startEngine(sandbox: Sandbox, port = '0'): Promise<Engine> {
  const child = spawn(binary('passlight'), ['serve', '--port', port], {
    env: sandbox.env,
  });
  let complaints = '';
  child.stderr.on('data', (more) => (complaints += more));
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, stop: () => stopProcess(child) };
  }
  throw new Error(`passlight serve ended without printing its address. ${complaints}`);
}
