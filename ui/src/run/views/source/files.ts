// The bots' source, read from the engine when the UI is built.

import agent from '../../../../../src-tauri/crates/engine/src/bots/agent.rs?raw';
import code from '../../../../../src-tauri/crates/engine/src/bots/code.rs?raw';
import plain from '../../../../../src-tauri/crates/engine/src/bots/plain.rs?raw';
import planner from '../../../../../src-tauri/crates/engine/src/bots/planner.rs?raw';
import program from '../../../../../src-tauri/crates/engine/src/bots/program.rs?raw';
import structured from '../../../../../src-tauri/crates/engine/src/bots/structured.rs?raw';
import workflow from '../../../../../src-tauri/crates/engine/src/bots/workflow.rs?raw';

export const FILES = { agent, code, plain, planner, program, structured, workflow };

export type Bot = keyof typeof FILES;

export function hasSource(bot: string): bot is Bot {
  return Object.hasOwn(FILES, bot);
}

export function linesOf(bot: Bot): string[] {
  return FILES[bot].trimEnd().split(/\r?\n/);
}
