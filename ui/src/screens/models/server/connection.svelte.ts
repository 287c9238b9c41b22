import type { Call } from '../../../api/call';
import { refuse } from '../../../api/problem';
import type {
  Api,
  ConnectionCheck,
  KeyPlace,
  ModelAddress,
  ServerAddress,
  ServerInfo,
} from '../../../api/types';
import { Task } from '../../../kit/state/task.svelte';

/** A server that is being set up. Only `list` and `test` contact it. */
export class Connection {
  api: Api;
  baseUrl: string;
  /** A key that is typed and not saved yet. */
  key = $state('');
  modelName = $state('');

  readonly info = new Task<ServerInfo>();
  readonly keyChange = new Task<KeyPlace | null>();
  readonly models = new Task<string[]>();
  readonly checks = new Task<ConnectionCheck[]>();

  readonly #call: Call;
  readonly #onKeySaved: () => Promise<void>;

  constructor(call: Call, api: Api, baseUrl: string, onKeySaved = async () => {}) {
    this.#call = call;
    this.#onKeySaved = onKeySaved;
    this.api = $state(api);
    this.baseUrl = $state(baseUrl);
  }

  /** What was learned of one server must not be shown for another. */
  moveTo(api: Api, baseUrl: string): void {
    this.api = api;
    this.baseUrl = baseUrl;
    for (const task of [this.info, this.keyChange, this.models, this.checks]) task.reset();
  }

  /** Tidies the address and learns where its key is. Gives whether the address will do. */
  async describe(): Promise<boolean> {
    const usable = await this.info.run(async () => {
      // To the engine, no address means the provider's own, which is not what an empty field says.
      if (!this.baseUrl.trim()) {
        refuse('The server has no address.', 'Type its base URL, such as https://example.com/v1.');
      }
      return this.#call({ command: 'describe_server', server: this.#server });
    });
    if (usable && this.info.value) this.baseUrl = this.info.value.base_url;
    return usable;
  }

  async usable(): Promise<boolean> {
    return this.info.value !== null || this.describe();
  }

  /** Saves the typed key, if there is one. Gives whether the server can then be used. */
  async ready(): Promise<boolean> {
    const { key } = this;
    if (!key.trim()) return this.usable();
    const save = () => this.#call({ command: 'save_key', server: this.#server, key });
    if (!(await this.#changeKey(save))) return false;
    if (this.key === key) this.key = '';
    await this.#onKeySaved();
    return true;
  }

  forgetKey(origin: string): Promise<boolean> {
    return this.#changeKey(() => this.#call({ command: 'forget_key', origin }));
  }

  async list(): Promise<void> {
    if (!(await this.ready())) return;
    await this.models.run(() => this.#call({ command: 'list_models', server: this.#server }));
  }

  async test(name: string): Promise<void> {
    if (!(await this.ready())) return;
    const model = name.trim() || null;
    await this.checks.run(() =>
      this.#call({ command: 'test_connection', server: this.#server, model }),
    );
  }

  addressOf(name: string): ModelAddress {
    return { spec: `${this.api}:${name.trim()}`, base_url: this.baseUrl };
  }

  get #server(): ServerAddress {
    return { api: this.api, base_url: this.baseUrl };
  }

  async #changeKey(change: () => Promise<KeyPlace | null>): Promise<boolean> {
    if (!(await this.usable()) || !(await this.keyChange.run(change))) return false;
    this.checks.reset();
    return this.describe();
  }
}
