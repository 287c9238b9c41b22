import { createContext } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import type { Call } from '../../api/call';
import { refuse } from '../../api/problem';
import type { ReceiverStatus } from '../../api/types';

const OFF: ReceiverStatus = { url: null, spans: 0, refusal: null };

/** The engine's OTLP receiver, as far as this window knows it. */
export class Receiver {
  status = $state.raw(OFF);
  /** As it is typed. This one is where OpenTelemetry's exporters send unless told otherwise. */
  port = $state('4318');
  /** The comparisons that have had spans since the window was opened. */
  readonly arrivals = new SvelteSet<string>();

  readonly #call: Call;
  #updates = 0;

  constructor(call: Call) {
    this.#call = call;
  }

  get isOn(): boolean {
    return this.status.url !== null;
  }

  /** Where it listens, or else where it would. */
  get url(): string {
    return this.status.url ?? `http://127.0.0.1:${this.port.trim()}`;
  }

  catchUp(): Promise<void> {
    return this.#takeIn(this.#call({ command: 'receiver' }));
  }

  async start(): Promise<void> {
    if (!/^\s*\d+\s*$/.test(this.port) || Number(this.port) > 65_535)
      refuse('That is not a port.', 'Type a number up to 65535, or 0 for any free port.');
    await this.#takeIn(this.#call({ command: 'start_receiver', port: Number(this.port) }));
  }

  stop(): Promise<void> {
    return this.#takeIn(this.#call({ command: 'stop_receiver' }).then(() => OFF));
  }

  receive(status: ReceiverStatus): void {
    this.#updates += 1;
    this.#show(status);
  }

  /** Every change comes as an update too, so an answer that one has overtaken is out of date. */
  async #takeIn(answer: Promise<ReceiverStatus>): Promise<void> {
    const updates = this.#updates;
    const status = await answer;
    if (updates === this.#updates) this.#show(status);
  }

  #show(status: ReceiverStatus): void {
    this.status = status;
    this.port = status.url?.split(':').at(-1) ?? this.port;
  }
}

export const [getReceiver, setReceiver] = createContext<Receiver>();
