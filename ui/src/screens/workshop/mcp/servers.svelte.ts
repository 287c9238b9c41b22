import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { takingTurns } from '../../../api/taking-turns';
import type { McpListing, McpServer } from '../../../api/types';
import { getCall } from '../../../kit/state/context';
import { Task } from '../../../kit/state/task.svelte';

/** The user's MCP servers, and what can be done with them. Each action rejects with a Problem. */
export class Servers {
  readonly all = new Task<McpServer[]>();
  /** What the latest paste left out or replaced, and where its secrets went. */
  notes = $state.raw<string[]>([]);
  /** The names of those whose tools are being listed. */
  readonly listing = new SvelteSet<string>();
  /** How each one's latest listing went. */
  readonly listings = new SvelteMap<string, McpListing>();

  readonly #call = getCall();
  readonly #onchange: () => void;
  readonly #inTurn = takingTurns();
  #lastTrusting: Promise<unknown> | null = null;

  constructor(onchange: () => void) {
    this.#onchange = onchange;
  }

  async reload(): Promise<void> {
    await this.all.run(() => this.#call({ command: 'mcp_servers' }));
  }

  async add(json: string): Promise<void> {
    const { names, notes } = await this.#change(this.#call({ command: 'add_mcp_servers', json }));
    this.notes = notes;
    for (const name of names) this.listings.delete(name);
  }

  async agreeTo({ name, launch }: McpServer): Promise<void> {
    await this.#change(this.#call({ command: 'agree_to_mcp_server', name, launch }));
  }

  async listTools(name: string): Promise<void> {
    this.listing.add(name);
    this.listings.delete(name);
    try {
      const listing = await this.#change(this.#call({ command: 'list_mcp_tools', name }));
      if (this.listing.has(name)) this.listings.set(name, listing);
    } catch (problem) {
      if (this.listing.has(name)) throw problem;
    } finally {
      this.listing.delete(name);
    }
  }

  /** This also cancels a listing, whose failure is then no news. */
  async stop(name: string): Promise<void> {
    this.listing.delete(name);
    await this.#change(this.#call({ command: 'stop_mcp_server', name }));
  }

  /** Changes take turns, so that the last one is the one that is kept. */
  async trust(name: string, tools: string[]): Promise<void> {
    const send = () => this.#call({ command: 'trust_mcp_tools', name, tools });
    const mine = (this.#lastTrusting = this.#inTurn(send));
    await mine.finally(() => mine === this.#lastTrusting && this.#changed());
  }

  async remove(name: string): Promise<void> {
    this.listing.delete(name);
    await this.#change(this.#call({ command: 'remove_mcp_server', name }));
    this.listings.delete(name);
    this.notes = [];
  }

  /** A refusal may mean that the list on screen is out of date, so it is read again either way. */
  #change<Value>(work: Promise<Value>): Promise<Value> {
    return work.finally(() => this.#changed());
  }

  async #changed(): Promise<void> {
    await this.reload();
    this.#onchange();
  }
}
