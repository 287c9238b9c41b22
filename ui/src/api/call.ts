import type { Host } from './host';
import type { Answer, Command } from './types';

type ValueOf<C extends Command> = Extract<Answer, { command: C['command'] }>['value'];

/** Sends a command and gives the value of its answer, typed to match. Rejects with a Problem. */
export type Call = <C extends Command>(command: C) => Promise<ValueOf<C>>;

export function callThrough(host: Host): Call {
  return async (command) => (await host.call(command)).value as ValueOf<typeof command>;
}
